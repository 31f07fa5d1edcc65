include "toy09.td"

def XNOR : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def NotEqual : Pat<(not (xor GPR:$a, GPR:$b)), (XNOR GPR:$a, GPR:$b)>;
