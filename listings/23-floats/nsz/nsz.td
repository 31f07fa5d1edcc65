include "toy15.td"

def FNMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                    [(set FPR:$rd, (fma (fneg FPR:$rs1), FPR:$rs2, (fneg FPR:$rs3)))]>;

// ANCHOR: nsz
def fma_nsz : PatFrag<(ops node:$a, node:$b, node:$c), (fma node:$a, node:$b, node:$c), [{
  return N->getFlags().hasNoSignedZeros();
}]>;

def : Pat<(fneg (fma_nsz FPR:$a, FPR:$b, FPR:$c)), (FNMADD_S FPR:$a, FPR:$b, FPR:$c)>;
// ANCHOR_END: nsz

def FMADD_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                   [(set FPR:$rd, (fma FPR:$rs1, FPR:$rs2, FPR:$rs3))]>;
def FNEG_S  : Inst<(outs FPR:$rd), (ins FPR:$rs1), [(set FPR:$rd, (fneg FPR:$rs1))]>;
