include "mini.td"

// Loads a byte into lane 0.
def LOADB : Inst<(outs VEC:$d), (ins GPR:$p)> { let mayLoad = true; }
// Copies lane 0 to every lane.
def SPLAT : Inst<(outs VEC:$d), (ins VEC:$v)>;

defvar lane = (i32 (extloadi8 GPR:$p));
def : Pat<(v16i8 !dag(build_vector, !listsplat(lane, 16), ?)),
          (SPLAT (v16i8 (LOADB GPR:$p)))>;
