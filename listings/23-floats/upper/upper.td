include "toy15.td"

def FloatUpper : SDNodeXForm<fpimm, [{
  uint64_t Bits = N->getValueAPF().bitcastToAPInt().getZExtValue();
  return CurDAG->getTargetConstant(Bits >> 12, SDLoc(N), MVT::i32);
}]>;

def short_float : FPImmLeaf<f32, [{ return Imm.isPosZero(); }]>;

def : Pat<(f32 short_float:$value), (FMV_W_X (LUI (i32 (FloatUpper $value))))>;
