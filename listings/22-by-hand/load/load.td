include "toy15.td"

// Loads $rd from the address $base, and then adds $step to $base.
let Constraints = "$base = $next", mayLoad = true, hasSideEffects = false in
def LWP : Inst<(outs GPR:$rd, GPR:$next), (ins GPR:$base, simm12:$step)>;
