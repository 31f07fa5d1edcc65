include "mini.td"

def SpaceOf : SDNodeXForm<ld, [{
  return CurDAG->getTargetConstant(cast<MemSDNode>(N)->getAddressSpace(),
                                   SDLoc(N), MVT::i32);
}]>;

// ANCHOR: pat
def GET : Inst<(outs GPR:$d), (ins GPR:$p, i32imm:$space)>;

def : Pat<(i32 (load:$whole GPR:$p)), (GET GPR:$p, (SpaceOf $whole))>;
// ANCHOR_END: pat
