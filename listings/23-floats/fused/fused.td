include "toy15.td"

def FMUL_S  : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                   [(set FPR:$rd, (fmul FPR:$rs1, FPR:$rs2))]>;
def FMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                   [(set FPR:$rd, (fma FPR:$rs1, FPR:$rs2, FPR:$rs3))]>;
