include "toy15.td"

// Writes -$rs1 if $rs2 is negative, and $rs1 if it is not.
let hasSideEffects = false in
def NEGIF : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(toy_selectcc GPR:$hi, 0, SETLT, (sub 0, GPR:$lo), GPR:$lo),
          (NEGIF GPR:$lo, GPR:$hi)>;
def : Pat<(toy_selectcc GPR:$hi, 0, SETLT, (sub 0, (add GPR:$hi, GPR:$borrow)), GPR:$hi),
          (NEGIF (ADD GPR:$hi, (AND GPR:$borrow, (SRAI GPR:$hi, 31))), GPR:$hi)>;
