include "toy15.td"

// rd = test != 0 ? yes : no
def CMOV : Inst<(outs GPR:$rd), (ins GPR:$test, GPR:$yes, GPR:$no),
                [(set GPR:$rd, (select GPR:$test, GPR:$yes, GPR:$no))]>;

// Your patterns go here.
