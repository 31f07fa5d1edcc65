include "toy01.td"

def NEGATE : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def negative : ImmLeaf<i32, [{ return Imm < 0; }], NEGATE>;

def SUBI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k),
                [(set GPR:$rd, (add GPR:$rs, negative:$k))]>;
def ANDI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k)>;

def : Pat<(and GPR:$a, negative:$k), (ANDI GPR:$a, imm:$k)>;
