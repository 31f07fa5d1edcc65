include "toy01.td"

def ADDB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$rd, (add GPR:$rs1, GPR:$rs2))]>;
