ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR: action
  setOperationAction(ISD::ABS, MVT::i64, Custom);
  // ANCHOR_END: action
}

// ANCHOR: replace
void ToyTargetLowering::ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                                           SelectionDAG &DAG) const {
  if (N->getOpcode() != ISD::ABS)
    return;
  SDLoc DL(N);
  SDValue A = DAG.getFreeze(N->getOperand(0));
  SDValue Mask = DAG.getNode(ISD::SRA, DL, MVT::i64, A, DAG.getConstant(63, DL, MVT::i32));
  SDValue Xor = DAG.getNode(ISD::XOR, DL, MVT::i64, A, Mask);
  Results.push_back(DAG.getNode(ISD::SUB, DL, MVT::i64, Xor, Mask));
}
// ANCHOR_END: replace
