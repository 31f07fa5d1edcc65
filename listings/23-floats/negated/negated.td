include "toy15.td"

def FNMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                    [(set FPR:$rd, (fma (fneg FPR:$rs1), FPR:$rs2, (fneg FPR:$rs3)))]>;

def : Pat<(fneg (fma FPR:$a, FPR:$b, FPR:$c)),
          (FNMADD_S FPR:$a, FPR:$b, FPR:$c)>;
