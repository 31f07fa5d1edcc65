// As much of x86-64 as one addition needs, under the names that LLVM gives it.
include "llvm/Target/Target.td"

def Info : InstrInfo;
def X86 : Target { let InstructionSet = Info; }
let Namespace = "X86" in
foreach name = ["RAX", "RDI", "RSI", "EFLAGS"] in
  def name : Register<!tolower(name)>;
def GR64 : RegisterClass<"X86", [i64], 64, (add RAX, RDI, RSI)>;
def CCR : RegisterClass<"X86", [i32], 32, (add EFLAGS)>;

class Inst<string text, dag o, dag i, list<dag> pattern = []> : Instruction {
  let Namespace = "X86";
  let AsmString = text;
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = pattern;
}

// ANCHOR: add
let Constraints = "$a = $dst", Defs = [EFLAGS], isConvertibleToThreeAddress = true in
def ADD64rr : Inst<"add $b, $dst", (outs GR64:$dst), (ins GR64:$a, GR64:$b),
                   [(set GR64:$dst, (add GR64:$a, GR64:$b))]>;

def LEA64r : Inst<"lea ($a,$b), $dst", (outs GR64:$dst), (ins GR64:$a, GR64:$b)>;
// ANCHOR_END: add

def return_node : SDNode<"X86ISD::RET_GLUE", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>,
                         [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
let isReturn = true, isTerminator = true, isBarrier = true in
def RET : Inst<"ret", (outs), (ins i32imm:$pop), [(return_node timm:$pop)]>;
