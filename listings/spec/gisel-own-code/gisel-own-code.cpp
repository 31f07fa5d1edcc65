bool ToyInstructionSelector::select(MachineInstr &I) {
  if (!I.isPreISelOpcode())
    return true;
  // With no bit in common, the operands may as well be added.
  if (I.getOpcode() == TargetOpcode::G_OR && I.getFlag(MachineInstr::Disjoint))
    I.setDesc(TII.get(TargetOpcode::G_ADD));
  return selectImpl(I, *CoverageInfo);
}
