include "toy08.td"

// if (test == 0) rd = -rs;
let Constraints = "$rd = $old" in
def NEGZ : Inst<(outs GPR:$rd), (ins GPR:$old, GPR:$test, GPR:$rs)>;

def : Pat<(sub 0, GPR:$a), (NEGZ X0, GPR:$a)>;
