include "toy06.td"

let AddedComplexity = 100 in
def MADD : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (add (mul GPR:$a, GPR:$b), GPR:$c))]>;

// From before there was a MADD.
def : Pat<(add GPR:$c, (mul GPR:$a, GPR:$b)), (ADD $c, (MUL $a, $b))>;
