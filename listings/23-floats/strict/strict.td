include "toy15.td"

let mayRaiseFPException = true in
def FDIV_S : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                  [(set FPR:$rd, (any_fdiv FPR:$rs1, FPR:$rs2))]>;
