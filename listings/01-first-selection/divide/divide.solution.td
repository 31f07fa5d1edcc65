include "toy01.td"

def DIVU : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$rd, (udiv GPR:$rs1, GPR:$rs2))]>;
