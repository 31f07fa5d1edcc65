include "unit.td"

def zipped : PatFrag<(ops node:$a, node:$b), (vector_shuffle node:$a, node:$b), [{
  auto *Shuffle = cast<ShuffleVectorSDNode>(N);
  for (int I = 0; I < 4; ++I) {
    int From = Shuffle->getMaskElt(I);
    if (From >= 0 && From != I / 2 + I % 2 * 4)
      return false;
  }
  return true;
}]>;

def VZIPW : Inst<(outs VR:$vd), (ins VR:$a, VR:$b),
                 [(set VR:$vd, (v4i32 (zipped VR:$a, VR:$b)))]>;
