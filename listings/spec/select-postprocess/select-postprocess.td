include "toy01.td"

def SQUARE : Inst<(outs GPR:$rd), (ins GPR:$rs)>;
