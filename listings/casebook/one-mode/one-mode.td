include "toy-modes.td"

def SLL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(shl GPR:$a, (i32 GPR:$n)), (SLL GPR:$a, GPR:$n)>;
