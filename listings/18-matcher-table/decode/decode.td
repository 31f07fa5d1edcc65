include "toy01.td"

def MYSTERY : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

// Your pattern goes here.
