include "toy19.td"

def nibble : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;

def INCI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k)>;
let AddedComplexity = 1 in
def : Pat<(add GPR:$a, nibble:$k), (INCI GPR:$a, imm:$k)>;
