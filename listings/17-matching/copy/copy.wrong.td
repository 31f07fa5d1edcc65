include "toy13.td"

let mayLoad = true, mayStore = true, hasSideEffects = false in
def COPYW : Inst<(outs), (ins mem:$to, mem:$from)>;

def : Pat<(store (i32 (unindexedload addr:$from)), addr:$to),
          (COPYW addr:$to, addr:$from)>;
