include "toy-base.td"

def RSUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$rd, (sub GPR:$rs2, GPR:$rs1))]>;
