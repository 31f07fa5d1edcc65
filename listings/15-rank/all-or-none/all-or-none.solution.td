include "toy14.td"

def product : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), [{
  for (SDNode *User : N->users()) {
    if (User->getOpcode() != ISD::ADD)
      return false;
    // A MADD would still need the product, as the number to add.
    if (User->getOperand(0) == User->getOperand(1))
      return false;
    // ADDI outranks MADD.
    auto *C = dyn_cast<ConstantSDNode>(User->getOperand(1));
    if (C && isInt<12>(C->getSExtValue()))
      return false;
  }
  return true;
}]>;

def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (product GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
