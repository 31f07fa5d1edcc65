include "toy09.td"

def FLT : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (setcc GPR:$rs1, GPR:$rs2, SETOLT))]>;
