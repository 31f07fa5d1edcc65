include "toy-base.td"

// x -= y
def SUB2 : Inst<(outs), (ins GPR:$y, GPR:$x),
                [(set GPR:$x, (sub GPR:$x, GPR:$y))]>;
