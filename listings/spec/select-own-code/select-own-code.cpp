void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::ADD && N->getOperand(0) == N->getOperand(1)) {
    CurDAG->SelectNodeTo(N, Toy::DOUBLE, MVT::i32, N->getOperand(0));
    return;
  }
  SelectCode(N);
}
