include "toy13.td"

def FSQRT : Inst<(outs FPR:$rd), (ins FPR:$rs), [(set FPR:$rd, (fsqrt FPR:$rs))]>;

def : Pat<(strict_fsqrt FPR:$x), (FSQRT FPR:$x)>;
