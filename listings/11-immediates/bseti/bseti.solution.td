include "toy11.td"

// Sets bit number n of rs1.
let hasSideEffects = false in
def BSETI : Inst<(outs GPR:$rd), (ins GPR:$rs1, uimm5:$n)>;

def FeatureBits : SubtargetFeature<"bits", "HasBits", "true", "Sets single bits">;
def HasBits : Predicate<"Subtarget->hasBits()">;

def one_bit : ImmLeaf<i32, [{ return isPowerOf2_32(Imm); }]>;

def BIT_NUMBER : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(Log2_32(N->getZExtValue()), SDLoc(N), MVT::i32);
}]>;

def : Pat<(or GPR:$a, one_bit:$k), (BSETI GPR:$a, (BIT_NUMBER imm:$k))>,
      Requires<[HasBits]>;
