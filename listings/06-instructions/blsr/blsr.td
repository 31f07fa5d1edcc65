include "toy06.td"

// Clears the lowest bit that is set: rs & (rs - 1).
def BLSR : Inst<(outs GPR:$rd), (ins GPR:$rs),
                [(set GPR:$rd, (and (add GPR:$rs, -1), GPR:$rs))]>;
