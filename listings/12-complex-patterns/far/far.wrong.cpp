bool ToyDAGToDAGISel::selectFar(SDValue Addr, SDValue &Base, SDValue &Hi, SDValue &Lo) {
  if (!CurDAG->isBaseWithConstantOffset(Addr))
    return false;
  int64_t C = cast<ConstantSDNode>(Addr.getOperand(1))->getSExtValue();

  int64_t Low = SignExtend64<12>(C);
  Base = Addr.getOperand(0);
  Hi = CurDAG->getTargetConstant(((C - Low) >> 12) & 0xfffff, SDLoc(Addr), MVT::i32);
  Lo = CurDAG->getSignedTargetConstant(Low, SDLoc(Addr), MVT::i32);
  return true;
}
