include "toy15.td"

// ANCHOR: rotate
def ROLI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$n),
                [(set GPR:$rd, (rotl GPR:$rs, (i32 imm:$n)))]>;
// ANCHOR_END: rotate
