include "mini.td"

// ANCHOR: round
let hasSideEffects = false, mayRaiseFPException = true in
def ROUND : Inst<(outs VEC:$d), (ins VEC:$x)>;

def : Pat<(v4f32 (any_frint VEC:$x)), (ROUND VEC:$x)>;
// ANCHOR_END: round

def set_rounding : SDNode<"ISD::SET_ROUNDING", SDTypeProfile<0, 1, []>, [SDNPHasChain]>;
def SETMODE : Inst<(outs), (ins GPR:$mode), [(set_rounding GPR:$mode)]>;
