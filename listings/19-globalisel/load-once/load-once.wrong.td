include "toy19.td"

let GISelPredicateCode = [{ return MRI.hasOneNonDBGUse(MI.getOperand(0).getReg()); }] in
def lone_load : PatFrag<(ops node:$at), (load node:$at)>;

def ADDM : Inst<(outs GPR:$rd), (ins GPR:$rs, GPR:$at),
                [(set GPR:$rd, (add GPR:$rs, (lone_load GPR:$at)))]>;
