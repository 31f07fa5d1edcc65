ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  // ANCHOR: ask
  setIndexedLoadAction(ISD::POST_INC, MVT::i32, Legal);
  setIndexedStoreAction(ISD::POST_INC, MVT::i32, Legal);
  // ANCHOR_END: ask
}

// ANCHOR: ask
bool ToyTargetLowering::getPostIndexedAddressParts(
    SDNode *N, SDNode *Op, SDValue &Base, SDValue &Offset, ISD::MemIndexedMode &Mode,
    SelectionDAG &DAG) const {
  if (Op->getOpcode() != ISD::ADD)
    return false;
  auto *Step = dyn_cast<ConstantSDNode>(Op->getOperand(1));
  if (!Step || !isInt<12>(Step->getSExtValue()))
    return false;
  Base = Op->getOperand(0);
  Offset = Op->getOperand(1);
  Mode = ISD::POST_INC;
  return true;
}
// ANCHOR_END: ask
