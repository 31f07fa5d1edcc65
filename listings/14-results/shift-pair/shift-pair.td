include "toy-pairs.td"

// As with SRAI, the amount must be from 0 to 31.
let hasSideEffects = false in {
  def SLLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
  def SRLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
  def OR   : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
}

// Your patterns go here.
