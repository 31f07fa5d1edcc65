include "unit.td"

// ANCHOR: pats
def simm5 : Operand<i32>, ImmLeaf<i32, [{ return isInt<5>(Imm); }]>;

def VADDX : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x)>;
def VADDI : Inst<(outs VR:$vd), (ins VR:$v, simm5:$k)>;

def : Pat<(v4i32 (add VR:$v, (splat_vector GPR:$x))), (VADDX VR:$v, GPR:$x)>;
def : Pat<(v4i32 (add VR:$v, (splat_vector simm5:$k))), (VADDI VR:$v, simm5:$k)>;
// ANCHOR_END: pats
