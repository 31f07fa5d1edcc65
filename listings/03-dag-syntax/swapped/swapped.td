include "toy-base.td"

def NEG : Inst<(ins GPR:$rs), (outs GPR:$rd)>;
