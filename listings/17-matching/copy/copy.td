include "toy13.td"

let mayLoad = true, mayStore = true, hasSideEffects = false in
def COPYW : Inst<(outs), (ins mem:$to, mem:$from)>;

// Your pattern goes here.
