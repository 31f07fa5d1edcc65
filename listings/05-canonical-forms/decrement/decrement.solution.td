include "toy06.td"

def DEC : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (add GPR:$rs, -1))]>;
