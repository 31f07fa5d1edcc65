include "toy-base.td"

def SUBI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;

def : Pat<(sub GPR:$a, 5), (SUBI GPR:$a, 5)>;
