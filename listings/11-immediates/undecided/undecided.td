include "toy11.td"

def cheap : ImmLeaf<i32, [{ return ToyCosts::isCheapMultiplier(Imm); }]>;

def MULI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (mul GPR:$rs1, cheap:$imm))]>;
