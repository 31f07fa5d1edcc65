include "toy-base.td"

// x -= y
let Constraints = "$rd = $x" in
def SUB2 : Inst<(outs GPR:$rd), (ins GPR:$y, GPR:$x),
                [(set GPR:$rd, (sub GPR:$x, GPR:$y))]>;
