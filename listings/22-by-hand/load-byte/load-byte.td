include "toy15.td"

// Each loads $rd from the address $base, and then adds $step to $base.
let Constraints = "$base = $next", mayLoad = true, hasSideEffects = false in
class LoadAndStep : Inst<(outs GPR:$rd, GPR:$next), (ins GPR:$base, simm12:$step)>;

def LWP  : LoadAndStep;
def LBP  : LoadAndStep;
def LBUP : LoadAndStep;

// Stores $rs at the address $base, and then adds $step to $base.
let Constraints = "$base = $next" in
def SWP : Inst<(outs GPR:$next), (ins GPR:$rs, GPR:$base, simm12:$step),
               [(set GPR:$next, (post_store GPR:$rs, GPR:$base, simm12:$step))]>;
