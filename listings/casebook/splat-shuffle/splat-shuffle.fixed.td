include "mini.td"

def LOADB : Inst<(outs VEC:$d), (ins GPR:$p)> { let mayLoad = true; }
def SPLAT : Inst<(outs VEC:$d), (ins VEC:$v)>;

// ANCHOR: pat
def : Pat<(v16i8 (scalar_to_vector (i32 (extloadi8 GPR:$p)))), (LOADB GPR:$p)>;
// ANCHOR_END: pat

def splat_lane0 : PatFrag<(ops node:$v), (vector_shuffle node:$v, undef), [{
  auto *Shuffle = cast<ShuffleVectorSDNode>(N);
  return Shuffle->isSplat() && Shuffle->getSplatIndex() == 0;
}]>;
def : Pat<(v16i8 (splat_lane0 VEC:$v)), (SPLAT VEC:$v)>;
