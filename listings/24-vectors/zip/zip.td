include "unit.td"

def zipped : PatFrag<(ops node:$a, node:$b), (vector_shuffle node:$a, node:$b), [{
  return false;
}]>;

def VZIPW : Inst<(outs VR:$vd), (ins VR:$a, VR:$b),
                 [(set VR:$vd, (v4i32 (zipped VR:$a, VR:$b)))]>;
