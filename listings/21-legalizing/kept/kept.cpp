namespace ToyISD {
enum NodeType : unsigned { NEGIF = ISD::BUILTIN_OP_END };
}

ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR: action
  setOperationAction(ISD::ABS, MVT::i32, Custom);
  // ANCHOR_END: action
}

// ANCHOR: lower
SDValue ToyTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  SDValue A = Op.getOperand(0);
  if (DAG.getMachineFunction().getFunction().hasOptSize())
    return DAG.getNode(ToyISD::NEGIF, SDLoc(Op), MVT::i32, A, A);
  return Op; // meant as "do what you would have done"
}
// ANCHOR_END: lower
