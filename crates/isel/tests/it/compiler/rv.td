// A few of RV32's instructions, under the names that LLVM gives them.
include "llvm/Target/Target.td"

def RVInstrInfo : InstrInfo;
def RV : Target { let InstructionSet = RVInstrInfo; }

def FeatureZba : SubtargetFeature<"zba", "HasZba", "true", "Address generation">;
def FeatureZbb : SubtargetFeature<"zbb", "HasZbb", "true", "Bit manipulation">;
def HasZba : Predicate<"Subtarget->hasZba()">;
def HasZbb : Predicate<"Subtarget->hasZbb()">;

let Namespace = "RV" in
foreach n = 0...31 in
  def X#n : Register<"x"#n>;
def GPR : RegisterClass<"RV", [i32], 32, (sequence "X%u", 0, 31)>;

class Inst<string mnemonic, dag inputs, dag source> : Instruction {
  let Namespace = "RV";
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = inputs;
  let AsmString = mnemonic # "\t$rd";
  let Pattern = [(set GPR:$rd, source)];
}

def orc_b : SDNode<"RISCVISD::ORC_B", SDTIntUnaryOp>;
def return_node : SDNode<"RISCVISD::RET_GLUE", SDTNone,
                         [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

def ADD : Inst<"add", (ins GPR:$a, GPR:$b), (add GPR:$a, GPR:$b)>;
def SUB : Inst<"sub", (ins GPR:$a, GPR:$b), (sub GPR:$a, GPR:$b)>;
def SLLI : Inst<"slli", (ins GPR:$a, i32imm:$n), (shl GPR:$a, imm:$n)>;
let Predicates = [HasZba] in
def SH2ADD : Inst<"sh2add", (ins GPR:$a, GPR:$b), (add (shl GPR:$a, (i32 2)), GPR:$b)>;
let Predicates = [HasZbb] in
def ORC_B : Inst<"orc.b", (ins GPR:$a), (orc_b GPR:$a)>;

def PseudoRET : Instruction {
  let Namespace = "RV";
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let Pattern = [(return_node)];
  let isReturn = true;
  let isTerminator = true;
  let isBarrier = true;
}

def : InstAlias<"scale4 $rd, $a, $b", (SH2ADD GPR:$rd, GPR:$a, GPR:$b)>;

// What someone who is editing the backend might add.
#ifdef EDITED
def SH5ADD : Inst<"sh5add", (ins GPR:$a, GPR:$b), (add (shl GPR:$a, (i32 5)), GPR:$b)>;
#endif
