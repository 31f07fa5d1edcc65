include "toy15.td"

def uimm4 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;

// ANCHOR: multiply
def MULI : ALUImm<mul, simm12>;
def MULS : ALUImm<mul, uimm4>;
// ANCHOR_END: multiply
