bool ToyDAGToDAGISel::selectAmount(SDValue N, SDValue &Amount) {
  Amount = N;
  if (N.getOpcode() == ISD::AND)
    if (auto *Mask = dyn_cast<ConstantSDNode>(N.getOperand(1)))
      if ((Mask->getZExtValue() & 31) == 31)
        Amount = N.getOperand(0);
  return true;
}
