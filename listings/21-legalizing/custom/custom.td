include "toy15.td"

// Writes -$rs1 if $rs2 is negative, and $rs1 if it is not.
let hasSideEffects = false in
def NEGIF : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

// ANCHOR: node
def toy_negif : SDNode<"ToyISD::NEGIF", SDTIntBinOp>;

def : Pat<(toy_negif GPR:$a, GPR:$sign), (NEGIF GPR:$a, GPR:$sign)>;
// ANCHOR_END: node
