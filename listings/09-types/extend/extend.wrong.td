include "toy-modes.td"

// The amount must be less than the width of a register.
def amount : Operand<WordVT>;
let hasSideEffects = false in {
  def SLLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
  def SRAI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
}

def : Pat<(WordVT (sext_inreg GPR:$a, i8)),  (SRAI (SLLI $a, 24), 24)>;
def : Pat<(WordVT (sext_inreg GPR:$a, i16)), (SRAI (SLLI $a, 16), 16)>;
def : Pat<(WordVT (sext_inreg GPR:$a, i32)), (SRAI (SLLI $a, 32), 32)>;
