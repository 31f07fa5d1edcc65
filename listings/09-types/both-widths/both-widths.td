include "toy-modes.td"

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<(add (shl GPR:$a, (i32 2)), GPR:$b), (SH2ADD $a, $b)>;
