include "mini.td"

def PUT : Inst<(outs), (ins GPR:$v, GPR:$p, i32imm:$space)>;

def SpaceOf : SDNodeXForm<st, [{
  return CurDAG->getTargetConstant(cast<MemSDNode>(N)->getAddressSpace(),
                                   SDLoc(N), MVT::i32);
}]>;

// ANCHOR: pat
def : Pat<(store:$whole GPR:$v, GPR:$p),
          (PUT GPR:$v, GPR:$p, (SpaceOf $whole))>;
// ANCHOR_END: pat
