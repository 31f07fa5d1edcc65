include "toy-base.td"

def NEG : Inst<(outs GPR:$r), (ins GPR:$r)>;
