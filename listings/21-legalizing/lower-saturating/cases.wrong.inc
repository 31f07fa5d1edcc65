// These cases go in the switch of LowerOperation, which has Op, DAG and DL.
case ISD::UADDSAT: {
  EVT VT = Op.getValueType();
  SDValue A = DAG.getFreeze(Op.getOperand(0));
  SDValue Sum = DAG.getNode(ISD::ADD, DL, VT, A, Op.getOperand(1));
  SDValue Carry = DAG.getSetCC(DL, VT, Sum, A, ISD::SETLT);
  return DAG.getNode(ISD::OR, DL, VT, Sum, DAG.getNegative(Carry, DL, VT));
}
case ISD::USUBSAT: {
  EVT VT = Op.getValueType();
  SDValue A = DAG.getFreeze(Op.getOperand(0)), B = DAG.getFreeze(Op.getOperand(1));
  SDValue Fits = DAG.getSetCC(DL, VT, B, A, ISD::SETLT);
  SDValue Difference = DAG.getNode(ISD::SUB, DL, VT, A, B);
  return DAG.getNode(ISD::AND, DL, VT, Difference, DAG.getNegative(Fits, DL, VT));
}
