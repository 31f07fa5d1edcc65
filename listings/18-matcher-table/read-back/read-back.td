include "toy01.td"

def MYSTERY : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

// Your pattern goes here.
