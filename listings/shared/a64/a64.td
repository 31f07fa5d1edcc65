// A few of AArch64's instructions, under the names that LLVM gives them.
include "llvm/Target/Target.td"

def Info : InstrInfo;
def AArch64 : Target { let InstructionSet = Info; }
let Namespace = "AArch64" in {
  foreach n = 0...30 in def X#n : Register<"x"#n>;
  def XZR : Register<"xzr">;
}
def GPR64 : RegisterClass<"AArch64", [i64], 64, (add (sequence "X%u", 0, 30), XZR)>;

class Inst<string text, dag o, dag i, list<dag> pattern = []> : Instruction {
  let Namespace = "AArch64";
  let AsmString = text;
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = pattern;
}

def ADDXrr : Inst<"add $d, $a, $b", (outs GPR64:$d), (ins GPR64:$a, GPR64:$b),
                  [(set GPR64:$d, (add GPR64:$a, GPR64:$b))]>;

def return_node : SDNode<"AArch64ISD::RET_GLUE", SDTNone,
                         [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
let isReturn = true, isTerminator = true, isBarrier = true in
def RET_ReallyLR : Inst<"", (outs), (ins), [(return_node)]>;
