include "toy01.td"

let PredicateCodeUsesOperands = true in
def distinct : PatFrag<(ops node:$a, node:$b), (xor node:$a, node:$b),
                       [{ return Operands[0] != Operands[1]; }]>;

def XOR : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
               [(set GPR:$rd, (distinct GPR:$a, GPR:$b))]>;
