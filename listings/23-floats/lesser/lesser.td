include "toy15.td"

// rd = rs1 < rs2 ? rs1 : rs2
def LESSER : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;
