// It leaves `IsStrictFPEnabled` off, and the action for `STRICT_FADD` at its default, Expand.
ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  addRegisterClass(MVT::f32, &Toy::FPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
}
