include "toy09.td"

def FLT : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2),
               [(set FPR:$rd, (setcc FPR:$rs1, FPR:$rs2, SETOLT))]>;
