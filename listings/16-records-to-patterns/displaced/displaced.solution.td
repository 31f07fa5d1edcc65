include "toy06.td"

def MADD : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (add (mul GPR:$a, GPR:$b), GPR:$c))]>;
