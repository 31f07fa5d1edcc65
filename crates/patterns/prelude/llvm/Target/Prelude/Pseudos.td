// Instructions that every target has, and that the result of a pattern may use. They move values
// between registers and parts of registers, and most cost nothing once registers are allocated.

class StandardPseudoInstruction : Instruction {
  let Namespace = "TargetOpcode";
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasNoSchedulingInfo = true;
  let mayLoad = false;
  let mayStore = false;
}

let OutOperandList = (outs unknown:$dst), hasSideEffects = false in {
  // A register whose contents do not matter.
  let InOperandList = (ins), isMeta = true, isReMaterializable = true, isAsCheapAsAMove = true in
  def IMPLICIT_DEF : StandardPseudoInstruction;

  // The same value in another register.
  let InOperandList = (ins unknown:$src), isAsCheapAsAMove = true, hasNoSchedulingInfo = false in
  def COPY : StandardPseudoInstruction;

  // The same value in a register of the given class.
  let InOperandList = (ins unknown:$src, i32imm:$regclass), isAsCheapAsAMove = true in
  def COPY_TO_REGCLASS : StandardPseudoInstruction;

  // One part of a wide register.
  let InOperandList = (ins unknown:$supersrc, i32imm:$subidx) in
  def EXTRACT_SUBREG : StandardPseudoInstruction;

  // A wide register with one part replaced.
  let InOperandList = (ins unknown:$supersrc, unknown:$subsrc, i32imm:$subidx),
      Constraints = "$supersrc = $dst" in
  def INSERT_SUBREG : StandardPseudoInstruction;

  // A narrow value as part of a wide register, with a claim about what the other bits hold.
  let InOperandList = (ins unknown:$implsrc, unknown:$subsrc, i32imm:$subidx) in
  def SUBREG_TO_REG : StandardPseudoInstruction;

  // A wide register from its parts: a class, then pairs of a value and an index.
  let InOperandList = (ins unknown:$supersrc, variable_ops), isAsCheapAsAMove = true in
  def REG_SEQUENCE : StandardPseudoInstruction;

  // A value that depends on which block control came from.
  let InOperandList = (ins variable_ops), AsmString = "PHINODE" in
  def PHI : StandardPseudoInstruction;
}

let OutOperandList = (outs), isMeta = true in {
  let InOperandList = (ins variable_ops), hasSideEffects = false in
  def KILL : StandardPseudoInstruction;

  // Stops the compiler, but not the processor, from moving memory accesses across it.
  let InOperandList = (ins), hasSideEffects = true in
  def MEMBARRIER : StandardPseudoInstruction;
}
