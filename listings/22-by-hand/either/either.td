include "toy15.td"

// Exclusive-ors $rs with the word at the address $base, and then adds 4 to $base.
let Constraints = "$base = $next", mayLoad = true, hasSideEffects = false in
def XORP : Inst<(outs GPR:$rd, GPR:$next), (ins GPR:$rs, GPR:$base)>;

// Loads $rd from the address $base, and then adds $step to $base.
let Constraints = "$base = $next", mayLoad = true, hasSideEffects = false in
def LWP : Inst<(outs GPR:$rd, GPR:$next), (ins GPR:$base, simm12:$step)>;

// Stores $rs at the address $base, and then adds $step to $base.
let Constraints = "$base = $next" in
def SWP : Inst<(outs GPR:$next), (ins GPR:$rs, GPR:$base, simm12:$step),
               [(set GPR:$next, (post_store GPR:$rs, GPR:$base, simm12:$step))]>;
