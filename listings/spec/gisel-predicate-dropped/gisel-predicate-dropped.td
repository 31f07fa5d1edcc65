include "mini.td"

let HasOneUse = true in
def exact_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b),
                        [{ return N->getFlags().hasNoSignedWrap(); }]>;
def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b),
               [(set GPR:$d, (exact_mul GPR:$a, GPR:$b))]>;
