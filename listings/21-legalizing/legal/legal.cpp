ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR: action
  setOperationAction(ISD::ABS, MVT::i32, Legal);
  // ANCHOR_END: action
}
