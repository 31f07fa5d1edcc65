include "toy06.td"

def TAG : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (add (shl GPR:$rs, 2), 1))]>;
