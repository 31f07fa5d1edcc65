// Toy at the end of chapter 8: comparisons and selects, by patterns that stand on their own.
include "toy07.td"

// ANCHOR: slt
// Each writes 1 if its first input is the smaller, and 0 if not.
let hasSideEffects = false in {
  def SLT   : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
  def SLTU  : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
  def SLTIU : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
}
// ANCHOR_END: slt

// ANCHOR: order
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETLT)),  (SLT GPR:$a, GPR:$b)>;
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETGT)),  (SLT GPR:$b, GPR:$a)>;
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETULT)), (SLTU GPR:$a, GPR:$b)>;
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETUGT)), (SLTU GPR:$b, GPR:$a)>;
// ANCHOR_END: order

// ANCHOR: equal
// a ^ b is zero exactly when the two are equal. X0 always reads as zero.
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETEQ)), (SLTIU (XOR GPR:$a, GPR:$b), 1)>;
def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETNE)), (SLTU X0, (XOR GPR:$a, GPR:$b))>;
// ANCHOR_END: equal

// ANCHOR: select
// C++ turns this into a branch after selection. $cc numbers the comparison.
let isPseudo = true, usesCustomInserter = true, hasSideEffects = false in
def SELECT : Inst<(outs GPR:$rd),
                  (ins GPR:$rs1, GPR:$rs2, i32imm:$cc, GPR:$yes, GPR:$no)>;

defvar Conditions = [SETEQ, SETNE, SETLT, SETGE, SETULT, SETUGE];
foreach n = !range(Conditions) in
  def : Pat<(toy_selectcc GPR:$a, GPR:$b, Conditions[n], GPR:$yes, GPR:$no),
            (SELECT GPR:$a, GPR:$b, n, GPR:$yes, GPR:$no)>;
// ANCHOR_END: select
