include "toy14.td"

def DIVREMU : Inst<(outs GPR:$quotient, GPR:$remainder), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(udiv GPR:$a, GPR:$b), (DIVREMU GPR:$a, GPR:$b)>;
def : Pat<(urem GPR:$a, GPR:$b), (DIVREMU GPR:$a, GPR:$b)>;
