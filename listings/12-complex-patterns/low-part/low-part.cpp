bool ToyDAGToDAGISel::selectGlobal(SDValue Addr, SDValue &Base, SDValue &Offset) {
  return false;
}
