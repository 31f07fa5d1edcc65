include "toy11.td"

// ANCHOR: split
def TOP20 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() >> 12, SDLoc(N), MVT::i32);
}]>;

def ORI32 : Pat<(or GPR:$a, imm:$k),
                (OR GPR:$a, (ADDI (LUI (TOP20 imm:$k)), (LO12 imm:$k)))>;
// ANCHOR_END: split
