include "unit.td"

def reversed : PatFrag<(ops node:$v), (vector_shuffle node:$v, undef), [{
  auto *Shuffle = cast<ShuffleVectorSDNode>(N);
  for (int I = 0; I < 4; ++I)
    if (Shuffle->getMaskElt(I) != 3 - I)
      return false;
  return true;
}]>;

def VREVW : Inst<(outs VR:$vd), (ins VR:$v), [(set VR:$vd, (v4i32 (reversed VR:$v)))]>;
