include "toy06.td"

def DEC : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (sub GPR:$rs, 1))]>;
