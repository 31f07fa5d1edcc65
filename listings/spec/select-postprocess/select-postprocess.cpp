void ToyDAGToDAGISel::PostprocessISelDAG() {
  for (SDNode &N : CurDAG->allnodes()) {
    if (!N.isMachineOpcode() || N.getMachineOpcode() != Toy::MUL)
      continue;
    SDValue X = N.getOperand(0);
    if (X == N.getOperand(1))
      ReplaceUses(&N, CurDAG->getMachineNode(Toy::SQUARE, SDLoc(&N), MVT::i32, X));
  }
  CurDAG->RemoveDeadNodes();
}
