// Toy's integer actions, without the one that expands `ROTL`.
ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI)
    : TargetLowering(TM) {
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());

  setOperationAction({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM, ISD::SDIVREM, ISD::UDIVREM,
                      ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::ROTR, ISD::BSWAP, ISD::CTPOP, ISD::CTLZ,
                      ISD::CTTZ, ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS, ISD::BR_CC,
                      ISD::SELECT_CC, ISD::DYNAMIC_STACKALLOC},
                     MVT::i32, Expand);
  setOperationAction(ISD::SIGN_EXTEND_INREG, {MVT::i1, MVT::i8, MVT::i16}, Expand);
  setOperationAction({ISD::BR_JT, ISD::BRIND, ISD::VAARG, ISD::VACOPY, ISD::VAEND, ISD::STACKSAVE,
                      ISD::STACKRESTORE},
                     MVT::Other, Expand);
  setOperationAction({ISD::SELECT, ISD::GlobalAddress, ISD::GlobalTLSAddress, ISD::BlockAddress,
                      ISD::ConstantPool},
                     MVT::i32, Custom);
  setOperationAction({ISD::BRCOND, ISD::VASTART}, MVT::Other, Custom);
  setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
  setCondCodeAction({ISD::SETGE, ISD::SETLE, ISD::SETUGE, ISD::SETULE}, MVT::i32, Expand);
}
