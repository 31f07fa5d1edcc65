include "mini.td"

def PUT : Inst<(outs), (ins GPR:$v, GPR:$p, i32imm:$space)>;

def SpaceOf : SDNodeXForm<st, [{
  return CurDAG->getTargetConstant(cast<MemSDNode>(N)->getAddressSpace(),
                                   SDLoc(N), MVT::i32);
}]>;

def : Pat<(store GPR:$v, GPR:$p), (PUT GPR:$v, GPR:$p, (SpaceOf $this))>;
