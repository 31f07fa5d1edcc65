include "toy-base.td"

def INC : Inst<(outs GPR:$rd), (ins GPR:$rd)>;
