include "toy-base.td"

def INC : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (add GPR:$rs, "1"))]>;
