include "toy15.td"

def positive_zero : FPImmLeaf<f32, [{ return Imm.isPosZero(); }]>;

def : Pat<(f32 positive_zero), (FMV_W_X X0)>;
