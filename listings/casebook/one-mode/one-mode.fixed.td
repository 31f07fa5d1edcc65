include "toy-modes.td"

def SLL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

// ANCHOR: fix
def : Pat<(shl GPR:$a, (WordVT GPR:$n)), (SLL GPR:$a, GPR:$n)>;
// ANCHOR_END: fix
