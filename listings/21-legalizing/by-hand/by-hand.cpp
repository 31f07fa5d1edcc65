ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR: action
  setOperationAction(ISD::ABS, MVT::i32, Legal);
  // ANCHOR_END: action
}

// ANCHOR: select
void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::ABS) {
    SDValue A = N->getOperand(0);
    ReplaceNode(N, CurDAG->getMachineNode(Toy::NEGIF, SDLoc(N), MVT::i32, A, A));
    return;
  }
  SelectCode(N);
}
// ANCHOR_END: select
