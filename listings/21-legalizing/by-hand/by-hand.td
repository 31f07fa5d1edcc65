include "toy15.td"

// Writes -$rs1 if $rs2 is negative, and $rs1 if it is not.
let hasSideEffects = false in
def NEGIF : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
