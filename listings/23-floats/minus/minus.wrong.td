include "toy15.td"

def FNEG_S  : Inst<(outs FPR:$rd), (ins FPR:$rs1), [(set FPR:$rd, (fneg FPR:$rs1))]>;
def FMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                   [(set FPR:$rd, (fma FPR:$rs1, FPR:$rs2, FPR:$rs3))]>;

def FNMSUB_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3)>;

def : Pat<(fma (fneg FPR:$a), FPR:$b, FPR:$c), (FNMSUB_S FPR:$a, FPR:$b, FPR:$c)>;
def : Pat<(fneg (fma FPR:$a, FPR:$b, (fneg FPR:$c))), (FNMSUB_S FPR:$a, FPR:$b, FPR:$c)>;
