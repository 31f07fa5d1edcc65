include "toy15.td"

def uimm4 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;

// ANCHOR: multiply
def MULS : Inst<(outs GPR:$d), (ins GPR:$a, uimm4:$n),
                [(set GPR:$d, (mul GPR:$a, uimm4:$n))]>;
def MULI : Inst<(outs GPR:$d), (ins GPR:$a, simm12:$n),
                [(set GPR:$d, (mul GPR:$a, simm12:$n))]>;
// ANCHOR_END: multiply
