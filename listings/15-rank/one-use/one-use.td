include "toy14.td"

let HasOneUse = true in
def mul_once : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)>;

def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (mul_once GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
