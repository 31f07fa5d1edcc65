void ToyDAGToDAGISel::Select(SDNode *N) {
  SDLoc DL(N);
  switch (N->getOpcode()) {
  case ISD::AND: {
    // A mask that is too wide for ANDI: shift the unwanted bits out, and shift back.
    auto *C = dyn_cast<ConstantSDNode>(N->getOperand(1));
    uint64_t Mask = C ? C->getZExtValue() : 0;
    if (!isMask_64(Mask) || isInt<12>(Mask))
      break;
    SDValue By = CurDAG->getTargetConstant(32 - countr_one(Mask), DL, MVT::i32);
    SDNode *Up = CurDAG->getMachineNode(Toy::SLLI, DL, MVT::i32, N->getOperand(0), By);
    CurDAG->SelectNodeTo(N, Toy::SRLI, MVT::i32, SDValue(Up, 0), By);
    return;
  }
  }
  SelectCode(N);
}
