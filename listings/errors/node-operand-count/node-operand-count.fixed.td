include "toy-base.td"

def SLOT : Inst<(outs GPR:$rd), (ins i32imm:$slot)>;

def to_target : SDNodeXForm<frameindex, [{
  return CurDAG->getTargetFrameIndex(N->getIndex(), MVT::i32);
}]>;
def : Pat<(i32 frameindex:$slot), (SLOT (i32 (to_target $slot)))>;
