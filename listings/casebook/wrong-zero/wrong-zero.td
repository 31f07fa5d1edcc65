include "toy-base.td"

def FPR : RegisterClass<"Toy", [f32], 32, (add GPR)>;

// ANCHOR: fused
// The manual says: negate $rs1 and $rs3, then multiply and add.
def FNMADD : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
                  [(set FPR:$rd, (fneg (fma FPR:$rs1, FPR:$rs2, FPR:$rs3)))]>;

def : Pat<(fma (fneg FPR:$a), FPR:$b, (fneg FPR:$c)), (FNMADD FPR:$a, FPR:$b, FPR:$c)>;
// ANCHOR_END: fused
