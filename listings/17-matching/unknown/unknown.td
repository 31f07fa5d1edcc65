include "toy11.td"

def cheap : Operand<i32>, ImmLeaf<i32, [{ return isCheapMultiplier(Imm); }]>;
def MULI : ALUImm<mul, cheap>;
