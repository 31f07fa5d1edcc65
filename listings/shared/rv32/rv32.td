// A few of RV32's instructions, under the names that LLVM gives them.
include "llvm/Target/Target.td"

def Info : InstrInfo;
def RV32 : Target { let InstructionSet = Info; }
let Namespace = "RV32" in
foreach n = 0...31 in
  def X#n : Register<"x"#n>;
def GPR : RegisterClass<"RV32", [i32], 32, (sequence "X%u", 0, 31)>;

class Inst<string text, dag o, dag i, list<dag> pattern> : Instruction {
  let Namespace = "RV32";
  let AsmString = text;
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = pattern;
}
class ALU<string mnemonic, dag source>
    : Inst<mnemonic # " $d, $a, $b", (outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, source)]>;

def ADD : ALU<"add", (add GPR:$a, GPR:$b)>;
def SLLI : Inst<"slli $d, $a, $n", (outs GPR:$d), (ins GPR:$a, i32imm:$n),
                [(set GPR:$d, (shl GPR:$a, (i32 imm:$n)))]>;

def return_node : SDNode<"RISCVISD::RET_GLUE", SDTNone,
                         [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
let isReturn = true, isTerminator = true, isBarrier = true in
def PseudoRET : Inst<"", (outs), (ins), [(return_node)]>;
