void ToyDAGToDAGISel::Select(SDNode *N) {
  switch (N->getOpcode()) {
  case ISD::BSWAP:
    selectByteSwap(N);
    return;
  }
  SelectCode(N);
}
