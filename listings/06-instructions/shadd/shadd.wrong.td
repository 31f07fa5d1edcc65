include "toy06.td"

def SHADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$amount),
                 [(set GPR:$rd, (add (shl GPR:$rs1, GPR:$amount), GPR:$rs2))]>;
