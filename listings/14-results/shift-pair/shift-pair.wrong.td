include "toy-pairs.td"

// As with SRAI, the amount must be from 0 to 31.
let hasSideEffects = false in {
  def SLLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
  def SRLI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
  def OR   : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
}

def Lo : OutPatFrag<(ops node:$d), (i32 (EXTRACT_SUBREG $d, lo))>;
def Hi : OutPatFrag<(ops node:$d), (i32 (EXTRACT_SUBREG $d, hi))>;

def below32 : ImmLeaf<i32, [{ return Imm > 0 && Imm < 32; }]>;
def Rest : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(32 - N->getZExtValue(), SDLoc(N), MVT::i32);
}]>;

def : Pat<(sra Pair:$d, below32:$n),
          (REG_SEQUENCE Pair,
            (OR (SRAI (Lo $d), imm:$n), (SLLI (Hi $d), (Rest imm:$n))), lo,
            (SRAI (Hi $d), imm:$n), hi)>;

def from32 : ImmLeaf<i32, [{ return Imm >= 32 && Imm < 64; }]>;
def Excess : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() - 32, SDLoc(N), MVT::i32);
}]>;

def : Pat<(sra Pair:$d, from32:$n),
          (REG_SEQUENCE Pair,
            (SRAI (Hi $d), (Excess imm:$n)), lo,
            (SRAI (Hi $d), 31), hi)>;
