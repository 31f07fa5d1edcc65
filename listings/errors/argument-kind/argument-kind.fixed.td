include "toy-base.td"

def ORI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;

def : Pat<(or GPR:$a, imm:$k), (ORI GPR:$a, imm:$k)>;
