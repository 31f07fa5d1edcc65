include "toy-base.td"

def MSUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (sub GPR:$c, (mul GPR:$a, GPR:$b)))]>;
