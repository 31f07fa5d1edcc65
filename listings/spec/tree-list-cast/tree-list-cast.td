include "toy-base.td"

def MULLH : Inst<(outs GPR:$lo, GPR:$hi), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<([i32, i32] (smullohi GPR:$a, GPR:$b)), (MULLH GPR:$a, GPR:$b)>;
