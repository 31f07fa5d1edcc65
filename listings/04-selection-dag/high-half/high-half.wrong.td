include "toy01.td"

def MULH : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$rd, (mulhu GPR:$rs1, GPR:$rs2))]>;
