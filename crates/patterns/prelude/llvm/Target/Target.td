// The prelude: what `include "llvm/Target/Target.td"` means when no LLVM is at hand.
//
// It declares the vocabulary of a backend under LLVM's names and with LLVM 21's meaning, so a
// file that loads here yields the same patterns with LLVM's own headers. It leaves out what
// instruction selection never reads, and nearly all intrinsics. To use the real headers, pass
// `-I` with the `include` directory of an LLVM installation.
//
// None of these names is built into TableGen. Each is an ordinary class or record, which gets
// its meaning from the tool that looks for it. The files come in the order in which they build
// on each other. Those under Prelude/, and classes named Prelude..., have no twin in LLVM.

// The types of values, and functions that the compiler knows by name.
include "llvm/IR/Intrinsics.td"

// The machine: its variants, its registers and its instructions.
include "llvm/Target/Prelude/Features.td"
include "llvm/Target/Prelude/Registers.td"
include "llvm/Target/TargetSchedule.td"
include "llvm/Target/Prelude/Assembly.td"
include "llvm/Target/Prelude/Operands.td"
include "llvm/Target/Prelude/Instructions.td"
include "llvm/Target/Prelude/Pseudos.td"
include "llvm/Target/TargetCallingConv.td"

// The pattern language.
include "llvm/Target/TargetSelectionDAG.td"

// The same patterns under GlobalISel.
include "llvm/Target/GenericOpcodes.td"
include "llvm/Target/GlobalISel/SelectionDAGCompat.td"

// Settings that hold for every instruction of a target.
class InstrInfo {
  // Whether an instruction that leaves mayLoad, mayStore or hasSideEffects unset gets a guess.
  bit guessInstructionProperties = true;
  bit isLittleEndianEncoding = false;
}

// A backend defines exactly one of these. It does not list its registers or instructions: they
// are all the records that derive from Register and Instruction.
class Target {
  InstrInfo InstructionSet;
  int AllowRegisterRenaming = 0;
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
}

// A name for `-mcpu`, and the features that it turns on.
class Processor<string n, ProcessorItineraries pi, list<SubtargetFeature> f,
                list<SubtargetFeature> tunef = []> {
  string Name = n;
  list<SubtargetFeature> Features = f;
  list<SubtargetFeature> TuneFeatures = tunef;
  ProcessorItineraries ProcItin = pi;
  SchedMachineModel SchedModel = NoSchedModel;
}

// The same, for a processor that is timed by a machine model and not by itineraries.
class ProcessorModel<string n, SchedMachineModel m, list<SubtargetFeature> f,
                     list<SubtargetFeature> tunef = []> : Processor<n, NoItineraries, f, tunef> {
  let SchedModel = m;
}
