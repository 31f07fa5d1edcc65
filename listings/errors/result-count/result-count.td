include "toy-base.td"

def DIVREM : Inst<(outs GPR:$quotient), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(sdivrem GPR:$a, GPR:$b), (DIVREM GPR:$a, GPR:$b)>;
