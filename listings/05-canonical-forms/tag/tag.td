include "toy06.td"

def TAG : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (add (mul GPR:$rs, 4), 1))]>;
