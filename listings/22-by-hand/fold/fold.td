include "toy15.td"

// Subtracts the word at the address $base from $rs, and then adds 4 to $base.
let Constraints = "$base = $next", mayLoad = true, hasSideEffects = false in
def SUBP : Inst<(outs GPR:$rd, GPR:$next), (ins GPR:$rs, GPR:$base)>;
