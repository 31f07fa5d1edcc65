include "toy15.td"

// Stores $rs at the address $base, and then adds $step to $base.
let Constraints = "$base = $next" in
def SWP : Inst<(outs GPR:$next), (ins GPR:$rs, GPR:$base, simm12:$step),
               [(set GPR:$next, (post_store GPR:$rs, GPR:$base, simm12:$step))]>;
