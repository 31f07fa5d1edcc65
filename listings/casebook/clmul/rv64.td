// As much of a 64-bit RISC-V as this error is about.
include "llvm/Target/Target.td"

def Info : InstrInfo;
def RV64 : Target { let InstructionSet = Info; }
let Namespace = "RV64" in
foreach n = 0...31 in
  def X#n : Register<"x"#n>;
def GPR : RegisterClass<"RV64", [i64], 64, (sequence "X%u", 0, 31)>;

class ALU<SDPatternOperator op> : Instruction {
  let Namespace = "RV64";
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$rs1, GPR:$rs2);
  let Pattern = [(set GPR:$rd, (op GPR:$rs1, GPR:$rs2))];
}

// ANCHOR: clmul
def Zbc  : SubtargetFeature<"zbc",  "HasStdExtZbc",  "true", "Carry-less multiply">;
def Zbkc : SubtargetFeature<"zbkc", "HasStdExtZbkc", "true", "The same, for ciphers">;
def HasStdExtZbcOrZbkc
    : Predicate<"Subtarget->hasStdExtZbc() || Subtarget->hasStdExtZbkc()">;

def riscv_clmul : SDNode<"RISCVISD::CLMUL", SDTIntBinOp>;
def CLMUL : ALU<riscv_clmul>, Requires<[HasStdExtZbcOrZbkc]>;
// ANCHOR_END: clmul
