include "toy14.td"

def DIVREMU : Inst<(outs GPR:$quotient, GPR:$remainder), (ins GPR:$rs1, GPR:$rs2)>;
