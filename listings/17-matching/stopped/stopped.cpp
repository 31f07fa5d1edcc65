void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::MUL && tryShiftAndAdd(N))
    return;
  SelectCode(N);
}
