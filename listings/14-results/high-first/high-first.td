include "toy13.td"

def MULHL : Inst<(outs GPR:$hi, GPR:$lo), (ins GPR:$rs1, GPR:$rs2),
                 [(set GPR:$lo, GPR:$hi, (smullohi GPR:$rs1, GPR:$rs2))]>;
