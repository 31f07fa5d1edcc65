include "toy15.td"

def FMADD_S : Inst<(outs FPR:$rd), (ins FPR:$a, FPR:$b, FPR:$c),
    [(set FPR:$rd, (fadd (fmul FPR:$a, FPR:$b), FPR:$c))]>;
