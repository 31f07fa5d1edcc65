include "toy14.td"

def product : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)> {
  let HasOneUse = true;
}

def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (product GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
