// A target with something of everything that inference and expansion care about.
include "llvm/Target/Target.td"

def Info : InstrInfo;
def Machine : Target { let InstructionSet = Info; }

def IsWide : Predicate<"isWide()">;
def HasExtra : Predicate<"hasExtra()">;
#ifdef LLVM22
def Wide : HwMode<[IsWide]>;
#else
def Wide : HwMode<"+wide", [IsWide]>;
#endif
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;

let Namespace = "M" in
foreach bank = ["R", "W", "F", "V", "C"] in
  foreach n = 0...3 in
    def bank#n : Register<bank#n>;

def R : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 3)>;
def N : RegisterClass<"M", [i16, i8], 16, (rotl (add R), 1)>;
def W : RegisterClass<"M", [Word], 32, (sequence "W%u", 0, 3)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def F : RegisterClass<"M", [f32, f64], 64, (sequence "F%u", 0, 3)>;
def V : RegisterClass<"M", [v4i32, v2i64, v4f32, v2i32], 128, (sequence "V%u", 0, 3)>;

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "M";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

def negated : SDNodeXForm<imm, [{ return negate(N); }]>;
def small : ImmLeaf<i32, [{ return isInt<8>(Imm); }], negated>;
def addr : ComplexPattern<iPTR, 2, "selectAddr">;
def mem : Operand<iPTR> { let MIOperandInfo = (ops R:$base, i32imm:$offset); }
def always : OperandWithDefaultOps<i32, (ops (i32 14))>;

def plus : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (or node:$a, node:$b)]>;
def twice : PatFrag<(ops node:$a), (shl node:$a, (i32 1))>;
let PredicateCodeUsesOperands = true in
def apart : PatFrag<(ops node:$a, node:$b), (xor node:$a, node:$b), [{ return apart(Operands); }]>;

let mayLoad = true, mayStore = false, hasSideEffects = false in {
  def ANY : Inst<(outs unknown:$d), (ins variable_ops)>;
  foreach rc = [R, N, W, F, V] in
    def TO_#rc : Inst<(outs rc:$d), (ins variable_ops)>;
}
def ADD : Inst<(outs R:$d), (ins R:$a, R:$b)>;
def ADDI : Inst<(outs R:$d), (ins R:$a, i32imm:$k, always:$when)>;
def LOAD : Inst<(outs R:$d), (ins mem:$p)>;
