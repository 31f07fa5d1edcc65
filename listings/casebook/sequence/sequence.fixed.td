include "mini.td"

let hasSideEffects = true in {
  def DRAIN : Inst<(outs), (ins)>;
  def HALT  : Inst<(outs), (ins)>;
}

// ANCHOR: fix
let isPseudo = true, hasSideEffects = true in
def DRAIN_HALT : Inst<(outs), (ins), [(trap)]>;
// ANCHOR_END: fix
