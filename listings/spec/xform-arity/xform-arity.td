include "toy01.td"

def NEGATE : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k)>;

def : Pat<(add GPR:$a, imm:$k), (ADDI GPR:$a, (NEGATE imm:$k, imm:$k))>;
