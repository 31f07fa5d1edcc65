// A Toy that comes in two widths, for chapter 9.
include "llvm/Target/Target.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }

let Namespace = "Toy" in
foreach n = 0...31 in
  def X#n : Register<"x"#n>;

class Inst<dag outputs, dag inputs> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
}

// ANCHOR: modes
def Is64Bit : Predicate<"Subtarget->is64Bit()">;
def Toy64   : HwMode<"+64bit", [Is64Bit]>;

def WordVT : ValueTypeByHwMode<[DefaultMode, Toy64], [i32, i64]>;

def GPR : RegisterClass<"Toy", [WordVT], 32, (sequence "X%u", 0, 31)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Toy64],
                                 [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
// ANCHOR_END: modes

def Feature64Bit : SubtargetFeature<"64bit", "Is64Bit", "true", "Has 64-bit registers">;

def toy_ret : SDNode<"RISCVISD::RET_GLUE", SDTNone,
                     [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

let isReturn = true, isTerminator = true, isBarrier = true in
def RET : Inst<(outs), (ins)>;
def : Pat<(toy_ret), (RET)>;
