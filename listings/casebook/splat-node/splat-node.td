include "mini.td"

def LOADB : Inst<(outs VEC:$d), (ins GPR:$p)> { let mayLoad = true; }
def SPLAT : Inst<(outs VEC:$d), (ins VEC:$v)> { let hasSideEffects = false; }

// ANCHOR: pats
def : Pat<(v16i8 (splat_vector (i32 (extloadi8 GPR:$p)))),
          (SPLAT (v16i8 (LOADB GPR:$p)))>;

// For when the load cannot be folded.
def LB  : Inst<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (extloadi8 GPR:$p))]>;
def DUP : Inst<(outs VEC:$d), (ins GPR:$x),
               [(set VEC:$d, (v16i8 (splat_vector GPR:$x)))]>;
// ANCHOR_END: pats
