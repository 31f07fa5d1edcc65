include "toy15.td"

def zero : FPImmLeaf<f32, [{ return Imm.isZero(); }]>;

def : Pat<(f32 zero), (FMV_W_X X0)>;
