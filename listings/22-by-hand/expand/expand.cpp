void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::MUL) {
    auto *C = dyn_cast<ConstantSDNode>(N->getOperand(1));
    if (C && C->getZExtValue() == 7) {
      SDLoc DL(N);
      SDValue X = N->getOperand(0), Three = CurDAG->getTargetConstant(3, DL, MVT::i32);
      SDNode *Eight = CurDAG->getMachineNode(Toy::SLLI, DL, MVT::i32, X, Three);
      ReplaceNode(N, CurDAG->getMachineNode(Toy::SUB, DL, MVT::i32, SDValue(Eight, 0), X));
      return;
    }
  }
  SelectCode(N);
}
