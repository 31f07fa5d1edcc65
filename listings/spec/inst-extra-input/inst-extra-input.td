include "toy-base.td"

def NEG : Inst<(outs GPR:$rd), (ins GPR:$rs1),
               [(set GPR:$rd, (sub GPR:$rs1, GPR:$rs2))]>;
