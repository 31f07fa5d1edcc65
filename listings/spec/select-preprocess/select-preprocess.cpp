void ToyDAGToDAGISel::PreprocessISelDAG() {
  for (SDNode &N : CurDAG->allnodes()) {
    if (N.getOpcode() != ISD::SHL || !isOneConstant(N.getOperand(1)))
      continue;
    SDValue X = N.getOperand(0);
    SDValue Sum = CurDAG->getNode(ISD::ADD, SDLoc(&N), MVT::i32, X, X);
    CurDAG->ReplaceAllUsesOfValueWith(SDValue(&N, 0), Sum);
  }
  CurDAG->RemoveDeadNodes();
}
