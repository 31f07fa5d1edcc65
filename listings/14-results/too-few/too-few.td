include "toy13.td"

def MULU : Inst<(outs GPR:$lo), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(umullohi GPR:$a, GPR:$b), (MULU GPR:$a, GPR:$b)>;
