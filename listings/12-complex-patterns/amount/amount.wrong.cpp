bool ToyDAGToDAGISel::selectAmount(SDValue N, SDValue &Amount) {
  Amount = N;
  if (N.getOpcode() == ISD::AND && isa<ConstantSDNode>(N.getOperand(1)))
    Amount = N.getOperand(0);
  return true;
}
