include "toy-modes.td"

def MUL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
