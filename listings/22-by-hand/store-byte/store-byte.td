include "toy15.td"

// Stores the low byte of $rs at the address $base, and then adds $step to $base.
let Constraints = "$base = $next", mayStore = true, hasSideEffects = false in
def SBP : Inst<(outs GPR:$next), (ins GPR:$rs, GPR:$base, simm12:$step)>;

// Your pattern goes here.
