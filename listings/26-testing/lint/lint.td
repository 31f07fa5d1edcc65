include "toy15.td"

// ANCHOR: dec
def DEC : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (sub GPR:$rs, 1))]>;
// ANCHOR_END: dec
