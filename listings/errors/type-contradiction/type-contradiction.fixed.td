include "toy-base.td"

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;

def : Pat<(add GPR:$a, 3), (ADDI GPR:$a, (i32 3))>;
