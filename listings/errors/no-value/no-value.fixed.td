include "toy-base.td"

def CMP : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def ISZERO : Inst<(outs GPR:$rd), (ins GPR:$flag)>;

def : Pat<(i32 (seteq GPR:$a, GPR:$b)), (ISZERO (CMP GPR:$a, GPR:$b))>;
