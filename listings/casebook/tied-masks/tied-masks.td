include "scalable.td"

// ANCHOR: masks
// The lanes that are off keep a value of the program's choosing.
def : Pat<(vselect PPR:$m, (fneg ZPR:$v), ZPR:$keep),
          (NEGM ZPR:$keep, PPR:$m, ZPR:$v)>;

// negz d, m, v: the lanes that are off become zero. Nothing is tied.
def NEGZ : Inst<(outs ZPR:$d), (ins PPR:$m, ZPR:$v)>;
def : Pat<(vselect PPR:$m, (fneg ZPR:$v), immAllZerosV),
          (NEGZ PPR:$m, ZPR:$v)>;
// ANCHOR_END: masks
