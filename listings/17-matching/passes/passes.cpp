// ANCHOR: before
void ToyDAGToDAGISel::PreprocessISelDAG() {
  for (SDNode &N : make_early_inc_range(CurDAG->allnodes())) {
    if (N.getOpcode() != ISD::MUL)
      continue;
    auto *C = dyn_cast<ConstantSDNode>(N.getOperand(1));
    if (!C || C->getZExtValue() != 5)
      continue;
    SDLoc DL(&N);
    SDValue X = N.getOperand(0), Two = CurDAG->getConstant(2, DL, MVT::i32);
    SDValue Shifted = CurDAG->getNode(ISD::SHL, DL, MVT::i32, X, Two);
    SDValue Sum = CurDAG->getNode(ISD::ADD, DL, MVT::i32, Shifted, X);
    CurDAG->ReplaceAllUsesOfValueWith(SDValue(&N, 0), Sum);
  }
  CurDAG->RemoveDeadNodes();
}
// ANCHOR_END: before

// ANCHOR: after
void ToyDAGToDAGISel::PostprocessISelDAG() {
  for (SDNode &N : CurDAG->allnodes())
    if (N.isMachineOpcode() && N.getMachineOpcode() == Toy::ADDI &&
        N.getOperand(0).isMachineOpcode() && isNullConstant(N.getOperand(1)))
      CurDAG->ReplaceAllUsesOfValueWith(SDValue(&N, 0), N.getOperand(0));
  CurDAG->RemoveDeadNodes();
}
// ANCHOR_END: after
