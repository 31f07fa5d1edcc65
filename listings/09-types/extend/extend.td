include "toy-modes.td"

// The amount must be less than the width of a register.
def amount : Operand<WordVT>;
let hasSideEffects = false in {
  def SLLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
  def SRAI : Inst<(outs GPR:$rd), (ins GPR:$rs1, amount:$n)>;
}

// Add patterns for (sext_inreg GPR:$a, i8), and for i16 and i32, here.
