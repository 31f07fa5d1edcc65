namespace ToyISD {
enum NodeType : unsigned { NEGIF = ISD::BUILTIN_OP_END };
}

ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR: action
  setTargetDAGCombine(ISD::SUB);
  // ANCHOR_END: action
}

// ANCHOR: combine
SDValue ToyTargetLowering::PerformDAGCombine(SDNode *N, DAGCombinerInfo &DCI) const {
  SelectionDAG &DAG = DCI.DAG;
  if (!DCI.isAfterLegalizeDAG() || N->getValueType(0) != MVT::i32)
    return SDValue();

  // (a ^ m) - m, where m is 0 or -1, negates a if m is negative.
  if (N->getOpcode() == ISD::SUB) {
    SDValue Xor = N->getOperand(0), Mask = N->getOperand(1);
    if (Xor.getOpcode() != ISD::XOR || DAG.ComputeNumSignBits(Mask) != 32)
      return SDValue();
    for (unsigned I : {0, 1})
      if (Xor.getOperand(I) == Mask)
        return DAG.getNode(ToyISD::NEGIF, SDLoc(N), MVT::i32, Xor.getOperand(1 - I), Mask);
  }

  // Only the sign of operand 1 counts, and an sra does not change it.
  if (N->getOpcode() == ToyISD::NEGIF && N->getOperand(1).getOpcode() == ISD::SRA)
    return DAG.getNode(ToyISD::NEGIF, SDLoc(N), MVT::i32, N->getOperand(0),
                       N->getOperand(1).getOperand(0));
  return SDValue();
}
// ANCHOR_END: combine
