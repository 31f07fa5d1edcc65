// A machine that folds loads wherever it can, so that random DAGs meet every rule.
include "llvm/Target/Target.td"

def TestInstrInfo : InstrInfo;
def Test : Target { let InstructionSet = TestInstrInfo; }
let Namespace = "Test" in {
  foreach n = 0...3 in def R#n : Register<"r"#n>;
  def FLAGS : Register<"flags">;
}
def GPR : RegisterClass<"Test", [i32], 32, (sequence "R%u", 0, 3)>;
def CCR : RegisterClass<"Test", [i32], 32, (add FLAGS)>;

class Inst<dag o, dag i, list<dag> pattern = []> : Instruction {
  let Namespace = "Test";
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = pattern;
}

multiclass Binary<SDNode op> {
  def rr : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def rm : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$p), [(set GPR:$d, (op GPR:$a, (load GPR:$p)))]>;
  def mr : Inst<(outs), (ins GPR:$p, GPR:$a), [(store (op (load GPR:$p), GPR:$a), GPR:$p)]>;
}
defm ADD : Binary<add>;
defm SUB : Binary<sub>;
defm AND : Binary<and>;

def LI    : Inst<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, imm:$n)]>;
def LOAD  : Inst<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (load GPR:$p))]>;
def STORE : Inst<(outs), (ins GPR:$v, GPR:$p), [(store GPR:$v, GPR:$p)]>;
def MOVE  : Inst<(outs), (ins GPR:$p, GPR:$q), [(store (i32 (load GPR:$p)), GPR:$q)]>;
let AddedComplexity = 1 in
def TWICE : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (add GPR:$a, GPR:$a))]>;
def BYTE  : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (and GPR:$a, 255))]>;
def DIFF  : Inst<(outs GPR:$d), (ins GPR:$p, GPR:$q),
                 [(set GPR:$d, (sub (load GPR:$p), (load GPR:$q)))]>;
def : Pat<(add (add (load GPR:$p), GPR:$a), GPR:$b), (ADDrr (ADDrm GPR:$a, GPR:$p), GPR:$b)>;

// These need C++.
def small : ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;
def SUBri : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n), [(set GPR:$d, (sub GPR:$a, small:$n))]>;

let PredicateCodeUsesOperands = 1 in
def with_itself : PatFrag<(ops node:$x), (xor node:$x, node:$x), [{ return true; }]>;
def : Pat<(i32 (with_itself srcvalue)), (LI 0)>;
def : Pat<(rotl (sub GPR:$a, imm:$n), (i32 imm:$n)), (TWICE $a)>;
def UNKNOWN_OP : Inst<(outs GPR:$d), (ins GPR:$a)>;

def HasMul : Predicate<"Subtarget->hasMul()">;
def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (mul GPR:$a, GPR:$b))]>,
          Requires<[HasMul]>;

def scaled : ComplexPattern<i32, 2, "selectScaled">;
def ORS : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, i32imm:$n),
               [(set GPR:$d, (or GPR:$a, (scaled GPR:$b, i32imm:$n)))]>;

// Several results, named in the other order; a physical register; glue and extra operands.
def WIDE : Inst<(outs GPR:$hi, GPR:$lo), (ins GPR:$a, GPR:$b),
                [(set GPR:$lo, GPR:$hi, (umullohi GPR:$a, GPR:$b))]>;
let Uses = [R0] in
def SHL : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (shl GPR:$a, R0))]>;
def ret : SDNode<"TestISD::RET", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def RET : Inst<(outs), (ins), [(ret)]>;
def borrow : SDNode<"TestISD::BORROW", SDTypeProfile<2, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>>;
let Defs = [FLAGS] in
def BORROW : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, FLAGS, (borrow GPR:$a))]>;

// Mistakes that LLVM accepts.
def fence : SDNode<"TestISD::FENCE", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>>;
def FENCE : Inst<(outs GPR:$d), (ins), [(set GPR:$d, (fence))]>;
def : Pat<(i32 (ctpop:$n srcvalue)), (TWICE $n)>;
