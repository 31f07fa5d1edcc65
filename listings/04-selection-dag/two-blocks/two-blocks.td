include "toy06.td"

def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (mul GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
