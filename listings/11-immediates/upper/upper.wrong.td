include "toy11.td"

def round : ImmLeaf<i32, [{ return isShiftedUInt<20, 12>(Imm); }]>;

def : Pat<(round:$k), (LUI (HI20 imm:$k))>;
