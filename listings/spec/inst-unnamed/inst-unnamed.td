include "toy-base.td"

def NEG : Inst<(outs GPR:$rd), (ins GPR)>;
