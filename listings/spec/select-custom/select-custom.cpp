void selectByteSwap(SDNode *N); // in a library whose source is not here

void ToyDAGToDAGISel::Select(SDNode *N) {
  switch (N->getOpcode()) {
  case ISD::BSWAP:
    selectByteSwap(N);
    return;
  }
  SelectCode(N);
}
