include "toy-base.td"

def space_of : SDNodeXForm<timm, [{
  unsigned Space = cast<MemSDNode>(N)->getAddressSpace();
  return CurDAG->getTargetConstant(Space, SDLoc(N), MVT::i32);
}]>;
def SW : Inst<(outs), (ins GPR:$rs2, GPR:$rs1, i32imm:$space)>;

def : Pat<(store:$st GPR:$v, GPR:$p), (SW GPR:$v, GPR:$p, (space_of $st))>;
