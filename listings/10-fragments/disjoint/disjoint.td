include "toy09.td"

def or_is_add : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{
  return N->getFlags().hasDisjoint();
}]>;

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (or_is_add (shl GPR:$rs1, (i32 2)), GPR:$rs2))]>;
