include "toy15.td"

def FMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                   [(set FPR:$rd, (fadd (fmul FPR:$rs1, FPR:$rs2), FPR:$rs3))]>;
