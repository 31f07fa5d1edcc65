// ANCHOR: select
bool ToyInstructionSelector::select(MachineInstr &I) {
  if (!I.isPreISelOpcode())
    return true;
  preISelLower(I);
  return earlySelect(I) || selectImpl(I, *CoverageInfo);
}
// ANCHOR_END: select

// ANCHOR: lower
void ToyInstructionSelector::preISelLower(MachineInstr &I) {
  if (I.getOpcode() != TargetOpcode::G_LOAD)
    return;
  Register Loaded = I.getOperand(0).getReg();
  if (MRI->getType(Loaded).isPointer())
    MRI->setType(Loaded, LLT::scalar(32));
}
// ANCHOR_END: lower

// ANCHOR: early
bool ToyInstructionSelector::earlySelect(MachineInstr &I) {
  if (I.getOpcode() != TargetOpcode::G_SHL)
    return false;
  Register X = I.getOperand(1).getReg();
  auto By = getIConstantVRegSExtVal(I.getOperand(2).getReg(), *MRI);
  if (!By || *By != 1)
    return false;
  auto Sum = MachineIRBuilder(I).buildInstr(Toy::ADD, {I.getOperand(0)}, {X, X});
  I.eraseFromParent();
  return constrainSelectedInstRegOperands(*Sum, TII, TRI, RBI);
}
// ANCHOR_END: early
