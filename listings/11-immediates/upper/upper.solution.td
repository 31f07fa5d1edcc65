include "toy11.td"

def round : ImmLeaf<i32, [{ return (Imm & 0xfff) == 0 && Imm != 0; }]>;

def : Pat<(round:$k), (LUI (HI20 imm:$k))>;
