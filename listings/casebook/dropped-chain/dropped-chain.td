include "mini.td"

// ANCHOR: round
def ROUND : Inst<(outs VEC:$d), (ins VEC:$x),
                 [(set VEC:$d, (v4f32 (frint VEC:$x)))]>;

def : Pat<(v4f32 (strict_frint VEC:$x)), (ROUND VEC:$x)>;
// ANCHOR_END: round

def set_rounding : SDNode<"ISD::SET_ROUNDING", SDTypeProfile<0, 1, []>, [SDNPHasChain]>;
def SETMODE : Inst<(outs), (ins GPR:$mode), [(set_rounding GPR:$mode)]>;
