include "toy15.td"

def PlusOne : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(N->getSExtValue() + 1,
                                         SDLoc(N), MVT::i32);
}]>;

def bound : ImmLeaf<i32, [{ return isInt<12>(Imm) && Imm != 2047; }]>;

def : Pat<(i32 (setgt GPR:$a, bound:$k)),
          (XORI (SLTI GPR:$a, (PlusOne imm:$k)), 1)>;
