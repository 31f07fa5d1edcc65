include "toy15.td"

def difference : PatFrag<(ops node:$a, node:$b, node:$c, node:$d),
                         (sub (add_like node:$a, node:$b), (add_like node:$c, node:$d))>;
def DIFF : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c, GPR:$d),
                [(set GPR:$rd, (difference GPR:$a, GPR:$b, GPR:$c, GPR:$d))]>;
