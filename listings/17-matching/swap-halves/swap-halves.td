include "toy13.td"

let hasSideEffects = false in
def SWAPH : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

// Your pattern goes here.
