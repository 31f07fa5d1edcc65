include "toy06.td"

def TAG : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (or (shl GPR:$rs, 2), 1))]>;
