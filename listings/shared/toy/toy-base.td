// Toy before it can compute anything: its registers, and a way to return from a function.
// ANCHOR: target
include "llvm/Target/Target.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
// ANCHOR_END: target

// ANCHOR: registers
let Namespace = "Toy" in
foreach n = 0...31 in
  def X#n : Register<"x"#n>;
// ANCHOR_END: registers

// ANCHOR: class
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 0, 31)>;
// ANCHOR_END: class

// ANCHOR: inst
class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}
// ANCHOR_END: inst

// Toy's own nodes take RISC-V's names, so that it can select DAGs recorded from riscv32.
// ANCHOR: ret
def toy_ret : SDNode<"RISCVISD::RET_GLUE", SDTNone,
                     [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

let isReturn = true, isTerminator = true, isBarrier = true in
def RET : Inst<(outs), (ins), [(toy_ret)]>;
// ANCHOR_END: ret
