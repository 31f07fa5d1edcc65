include "toy11.td"

def low_ones  : ImmLeaf<i32, [{ return isMask_32(Imm); }]>;
def high_ones : ImmLeaf<i32, [{ return Imm < 0 && isMask_32(~Imm); }]>;

def ZEROS : SDNodeXForm<imm, [{
  uint64_t Bits = N->getSExtValue();
  return CurDAG->getTargetConstant(32 - llvm::popcount(Bits),
                                   SDLoc(N), MVT::i32);
}]>;

def : Pat<(and GPR:$a, low_ones:$k),
          (SRLI (SLLI $a, (ZEROS imm:$k)), (ZEROS imm:$k))>;
def : Pat<(and GPR:$a, high_ones:$k),
          (SLLI (SRLI $a, (ZEROS imm:$k)), (ZEROS imm:$k))>;
