// The C++ that Toy's patterns need under GlobalISel.

// ANCHOR: select-addr
InstructionSelector::ComplexRendererFns
ToyInstructionSelector::selectAddr(MachineOperand &Root) const {
  Register Base = Root.getReg();
  int64_t Offset = 0;

  if (MachineInstr *Sum = getOpcodeDef(TargetOpcode::G_PTR_ADD, Base, *MRI)) {
    auto C = getIConstantVRegSExtVal(Sum->getOperand(2).getReg(), *MRI);
    if (C && isInt<12>(*C)) {
      Base = Sum->getOperand(1).getReg();
      Offset = *C;
    }
  }
  return {{[=](MachineInstrBuilder &MIB) { MIB.addReg(Base); },
           [=](MachineInstrBuilder &MIB) { MIB.addImm(Offset); }}};
}
// ANCHOR_END: select-addr

// ANCHOR: render
void ToyInstructionSelector::renderLo12(MachineInstrBuilder &MIB,
                                        const MachineInstr &MI, int) const {
  MIB.addImm(SignExtend64<12>(MI.getOperand(1).getCImm()->getZExtValue()));
}
// ANCHOR_END: render

void ToyInstructionSelector::renderHi20(MachineInstrBuilder &MIB,
                                        const MachineInstr &MI, int) const {
  uint64_t Value = MI.getOperand(1).getCImm()->getZExtValue();
  MIB.addImm(((Value + 0x800) >> 12) & 0xfffff);
}
