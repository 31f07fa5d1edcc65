include "toy14.td"

def MAC : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;

def : Pat<(bswap (smullohi GPR:$a, GPR:$b)), (MAC GPR:$a, GPR:$b)>;
def : Pat<(ctpop GPR:$a), (ADD (MULLH GPR:$a, GPR:$a), GPR:$a)>;
