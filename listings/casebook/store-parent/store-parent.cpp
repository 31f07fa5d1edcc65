bool MiniDAGToDAGISel::selectSpaced(SDNode *Parent, SDValue Addr, SDValue &Base,
                                    SDValue &Offset, SDValue &Space) {
  auto *Access = dyn_cast<MemSDNode>(Parent);
  if (!Access)
    return false;

  int64_t Displacement = 0;
  Base = Addr;
  if (CurDAG->isBaseWithConstantOffset(Addr)) {
    Base = Addr.getOperand(0);
    Displacement = cast<ConstantSDNode>(Addr.getOperand(1))->getSExtValue();
  }

  SDLoc DL(Parent);
  Offset = CurDAG->getSignedTargetConstant(Displacement, DL, MVT::i32);
  Space = CurDAG->getTargetConstant(Access->getAddressSpace(), DL, MVT::i32);
  return true;
}
