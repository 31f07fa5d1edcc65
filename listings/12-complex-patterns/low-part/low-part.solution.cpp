bool ToyDAGToDAGISel::selectGlobal(SDValue Addr, SDValue &Base, SDValue &Offset) {
  if (Addr.getOpcode() != RISCVISD::ADD_LO)
    return false;
  Base = Addr.getOperand(0);
  Offset = Addr.getOperand(1);
  return true;
}
