include "toy11.td"

def just_over : ImmLeaf<i32, [{ return Imm >= 2048 && Imm <= 4094; }]>;

def REST : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getSExtValue() - 2047, SDLoc(N), MVT::i32);
}]>;

def : Pat<(add GPR:$a, just_over:$k), (ADDI (ADDI GPR:$a, 2047), (REST imm:$k))>;
