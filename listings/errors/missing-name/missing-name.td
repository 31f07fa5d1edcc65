include "toy-base.td"

def NOT : Inst<(outs GPR:$rd), (ins GPR:$rs1), [(set GPR:$rd, (xor GPR, -1))]>;
