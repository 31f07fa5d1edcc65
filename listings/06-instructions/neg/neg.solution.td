include "toy06.td"

def NEG : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (sub 0, GPR:$rs))]>;
