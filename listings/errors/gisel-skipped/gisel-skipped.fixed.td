include "mini.td"

def negate : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def : GICustomOperandRenderer<"renderNegate">, GISDNodeXFormEquiv<negate>;

def SUBI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def : Pat<(add GPR:$a, imm:$k), (SUBI GPR:$a, (negate imm:$k))>;
