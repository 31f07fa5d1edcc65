include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(sub GPR:$rs1, GPR:$rs2)]>;
