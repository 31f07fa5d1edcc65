include "toy-modes.td"

// The amount must be less than the width of a register.
def amount : Operand<WordVT>;
let hasSideEffects = false in {
  def SLLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
  def SRAI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
}

class Extend<ValueType word, ValueType part, int n = !sub(word.Size, part.Size)>
    : Pat<(word (sext_inreg GPR:$a, part)), (SRAI (SLLI $a, n), n)>;

foreach part = [i8, i16] in
  def : Extend<i32, part>;
foreach part = [i8, i16, i32] in
  def : Extend<i64, part>;
