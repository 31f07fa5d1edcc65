include "toy15.td"

def FLT_S : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                 [(set GPR:$rd, (setolt FPR:$rs1, FPR:$rs2))]>;
