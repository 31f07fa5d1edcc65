include "mini.td"

def SLOT_ADDR : Inst<(outs GPR:$d), (ins i32imm:$slot)>;

// ANCHOR: pat
def finished : SDNodeXForm<frameindex, [{
  return CurDAG->getTargetFrameIndex(N->getIndex(), N->getValueType(0));
}]>;
def : Pat<(i32 frameindex:$slot), (SLOT_ADDR (finished $slot))>;
// ANCHOR_END: pat
