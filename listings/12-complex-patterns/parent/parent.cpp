bool ToyDAGToDAGISel::selectScaled(SDNode *Parent, SDValue Addr,
                                   SDValue &Base, SDValue &Offset) {
  int64_t Size = cast<MemSDNode>(Parent)->getMemoryVT().getSizeInBits() / 8;
  int64_t Count = 0;
  Base = Addr;

  if (CurDAG->isBaseWithConstantOffset(Addr)) {
    int64_t C = cast<ConstantSDNode>(Addr.getOperand(1))->getSExtValue();
    if (C % Size == 0 && isUInt<5>(C / Size)) {
      Base = Addr.getOperand(0);
      Count = C / Size;
    }
  }

  Offset = CurDAG->getTargetConstant(Count, SDLoc(Addr), MVT::i32);
  return true;
}
