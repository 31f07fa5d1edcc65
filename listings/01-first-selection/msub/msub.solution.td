include "toy01.td"

def MSUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (sub GPR:$rs3, (mul GPR:$rs1, GPR:$rs2)))]>;
