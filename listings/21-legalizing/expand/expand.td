include "toy15.td"

// Writes -$rs1 if $rs2 is negative, and $rs1 if it is not.
let hasSideEffects = false in
def NEGIF : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

// ANCHOR: pattern
def : Pat<(sub (xor GPR:$a, (sra GPR:$sign, (i32 31))), (sra GPR:$sign, (i32 31))),
          (NEGIF GPR:$a, GPR:$sign)>;
// ANCHOR_END: pattern
