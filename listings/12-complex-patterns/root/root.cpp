bool ToyDAGToDAGISel::selectFrameAddr(SDValue N, SDValue &Base, SDValue &Offset) {
  selectAddr(N, Base, Offset);
  return Base.getOpcode() == ISD::TargetFrameIndex;
}
