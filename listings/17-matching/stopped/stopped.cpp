bool tryShiftAndAdd(SDNode *N); // in a library whose source is not here

void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::MUL && tryShiftAndAdd(N))
    return;
  SelectCode(N);
}
