// The fixed part of the generated backend. Each `defm … : Operation` adds six patterns.
include "llvm/Target/Target.td"

let Namespace = "Generated" in
foreach n = 0...31 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Generated", [i32], 32, (sequence "R%u", 0, 31)>;
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

class Inst<string text, int number, dag inputs, dag pattern> : Instruction {
  let Namespace = "Generated";
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = inputs;
  let AsmString = !tolower(text) # " $rd, $a, $b";
  let Pattern = [(set GPR:$rd, pattern)];
  bits<5> rd;
  bits<32> Inst;
  let Inst{4-0} = rd;
  let Inst{31-12} = number;
}

multiclass Operation<SDNode op, int number> {
  def rr : Inst<NAME, number, (ins GPR:$a, GPR:$b), (op GPR:$a, GPR:$b)>;
  def ri : Inst<NAME, number, (ins GPR:$a, simm12:$b), (op GPR:$a, simm12:$b)>;
  def rm : Inst<NAME, number, (ins GPR:$a, GPR:$b), (op GPR:$a, (load GPR:$b))>;
  def : Pat<(op GPR:$a, (not GPR:$b)),
            (!cast<Instruction>(NAME # "rr") (!cast<Instruction>(NAME # "ri") GPR:$b, -1), GPR:$a)>;
}

def GeneratedInstrInfo : InstrInfo;
def Generated : Target { let InstructionSet = GeneratedInstrInfo; }

