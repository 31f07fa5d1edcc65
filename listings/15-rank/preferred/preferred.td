include "toy15.td"

def simm4 : Operand<i32>, ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;

let AddedComplexity = 1 in
def ADDI_SHORT : ALUImm<add, simm4>;
