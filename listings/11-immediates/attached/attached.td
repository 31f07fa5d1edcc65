include "toy10.td"

def NEGATE : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def minus8 : ImmLeaf<i32, [{ return isUInt<8>(-Imm); }], NEGATE>;

def SUBI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;

def : Pat<(add GPR:$a, minus8:$k), (SUBI GPR:$a, minus8:$k)>;
