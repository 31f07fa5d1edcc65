include "toy12.td"

// Complexity 7, to be tried before addr, which has 6.
def global : ComplexPattern<iPTR, 2, "selectGlobal", [], [], 7>;

def : Pat<(i32 (load global:$at)), (LW global:$at)>;
def : Pat<(store GPR:$v, global:$at), (SW GPR:$v, global:$at)>;
