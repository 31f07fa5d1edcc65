include "unit.td"

// ANCHOR: reverse
def reversed : PatFrag<(ops node:$v), (vector_shuffle node:$v, undef), [{
  auto *Shuffle = cast<ShuffleVectorSDNode>(N);
  for (int I = 0; I < 4; ++I) {
    int From = Shuffle->getMaskElt(I);
    if (From >= 0 && From != 3 - I)
      return false;
  }
  return true;
}]>;

def VREVW : Inst<(outs VR:$vd), (ins VR:$v), [(set VR:$vd, (v4i32 (reversed VR:$v)))]>;
// ANCHOR_END: reverse

// ANCHOR: dup
def one_lane : PatFrag<(ops node:$v), (vector_shuffle node:$v, undef), [{
  return cast<ShuffleVectorSDNode>(N)->isSplat();
}]>;

def LaneOf : SDNodeXForm<vector_shuffle, [{
  int Lane = cast<ShuffleVectorSDNode>(N)->getSplatIndex();
  return CurDAG->getTargetConstant(Lane, SDLoc(N), MVT::i32);
}]>;

def VDUPW : Inst<(outs VR:$vd), (ins VR:$v, i32imm:$lane)>;

def : Pat<(v4i32 (one_lane:$shuffle VR:$v)), (VDUPW VR:$v, (LaneOf $shuffle))>;
// ANCHOR_END: dup
