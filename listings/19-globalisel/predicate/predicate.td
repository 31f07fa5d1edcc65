include "toy19.td"

def lone_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b),
                       [{ return N->hasOneUse(); }]> {
  let GISelPredicateCode = [{
    return MRI.hasOneNonDBGUse(MI.getOperand(0).getReg());
  }];
}
def MSUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (sub GPR:$c, (lone_mul GPR:$a, GPR:$b)))]>;
