include "toy-base.td"

def SUB : Inst<(outs), (ins GPR:$rs2, GPR:$rs1),
               [(set GPR:$rs1, (sub GPR:$rs1, GPR:$rs2))]>;
