bool ToyDAGToDAGISel::selectAmount(SDValue N, SDValue &Amount) {
  Amount = N;
  return true;
}
