include "toy15.td"

// ANCHOR: pat
def PlusOne : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(N->getSExtValue() + 1,
                                         SDLoc(N), MVT::i32);
}]>;

// a > k is the opposite of a < k + 1.
def : Pat<(i32 (setgt GPR:$a, simm12:$k)),
          (XORI (SLTI GPR:$a, (PlusOne imm:$k)), 1)>;
// ANCHOR_END: pat
