include "toy06.td"

def ALPHA : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3)>;
def BETA  : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

// Your patterns go here.
