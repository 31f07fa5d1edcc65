// The C++ that Toy's patterns name.

// ANCHOR: select-addr
bool ToyDAGToDAGISel::selectAddr(SDValue Addr, SDValue &Base, SDValue &Offset) {
  int64_t Displacement = 0;
  Base = Addr;

  if (CurDAG->isBaseWithConstantOffset(Addr)) {
    int64_t C = cast<ConstantSDNode>(Addr.getOperand(1))->getSExtValue();
    if (isInt<12>(C)) {
      Base = Addr.getOperand(0);
      Displacement = C;
    }
  }

  // A stack slot can be the base itself, with no instruction to compute its address.
  if (auto *Slot = dyn_cast<FrameIndexSDNode>(Base))
    Base = CurDAG->getTargetFrameIndex(Slot->getIndex(), MVT::i32);

  Offset = CurDAG->getSignedTargetConstant(Displacement, SDLoc(Addr), MVT::i32);
  return true;
}
// ANCHOR_END: select-addr
