include "toy08.td"

// if (test == 0) rd = -rs;
let Constraints = "$rd = $old" in
def NEGZ : Inst<(outs GPR:$rd), (ins GPR:$old, GPR:$test, GPR:$rs)>;

// ANCHOR: pat
def : Pat<(sub 0, GPR:$a), (NEGZ (IMPLICIT_DEF), X0, GPR:$a)>;
// ANCHOR_END: pat
