bool ToyDAGToDAGISel::selectGlobal(SDValue Addr, SDValue &Base, SDValue &Offset) {
  if (Addr.getNumOperands() != 2 || Addr.getOpcode() == ISD::CopyFromReg)
    return false;
  Base = Addr.getOperand(0);
  Offset = Addr.getOperand(1);
  return true;
}
