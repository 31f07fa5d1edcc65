// ANCHOR: try
bool ToyDAGToDAGISel::tryIndexedLoad(SDNode *N) {
  auto *Load = cast<LoadSDNode>(N);
  if (Load->getAddressingMode() != ISD::POST_INC || Load->getMemoryVT() != MVT::i32)
    return false;
  auto *C = dyn_cast<ConstantSDNode>(Load->getOffset());
  if (!C || !isInt<12>(C->getSExtValue()))
    return false;

  SDLoc DL(N);
  SDValue Step = CurDAG->getSignedTargetConstant(C->getSExtValue(), DL, MVT::i32);
  SDVTList Results = CurDAG->getVTList(MVT::i32, MVT::i32, MVT::Other);
  SDValue Operands[] = {Load->getBasePtr(), Step, Load->getChain()};
  MachineSDNode *New = CurDAG->getMachineNode(Toy::LWP, DL, Results, Operands);
  CurDAG->setNodeMemRefs(New, {Load->getMemOperand()});
  ReplaceNode(N, New);
  return true;
}
// ANCHOR_END: try

// ANCHOR: select
void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->isMachineOpcode()) {
    N->setNodeId(-1);
    return;
  }
  if (N->getOpcode() == ISD::LOAD && tryIndexedLoad(N))
    return;
  SelectCode(N);
}
// ANCHOR_END: select

// Another ending for tryIndexedLoad, which does not call it.
void ToyDAGToDAGISel::morphLoad(LoadSDNode *Load, SDVTList Results,
                                ArrayRef<SDValue> Operands) {
  // ANCHOR: morph
  MachineMemOperand *Memory = Load->getMemOperand();
  SDNode *New = CurDAG->SelectNodeTo(Load, Toy::LWP, Results, Operands);
  CurDAG->setNodeMemRefs(cast<MachineSDNode>(New), {Memory});
  // ANCHOR_END: morph
}
