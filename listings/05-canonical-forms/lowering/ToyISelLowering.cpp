// The part of Toy's lowering that chapter 5 shows.

// ANCHOR: actions
ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());

  setOperationAction({ISD::ROTL, ISD::ROTR}, MVT::i32, Expand);
  setOperationAction(ISD::BR_CC, MVT::i32, Expand);
  setOperationAction(ISD::BRCOND, MVT::Other, Custom);
}
// ANCHOR_END: actions

// ANCHOR: lower
// brcond chain, condition, block  becomes  BR_CC chain, condition, 0, setne, block
SDValue ToyTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  assert(Op.getOpcode() == ISD::BRCOND && "nothing else is Custom");
  SDLoc DL(Op);
  return DAG.getNode(ToyISD::BR_CC, DL, MVT::Other, Op.getOperand(0),
                     Op.getOperand(1), DAG.getConstant(0, DL, MVT::i32),
                     DAG.getCondCode(ISD::SETNE), Op.getOperand(2));
}
// ANCHOR_END: lower
