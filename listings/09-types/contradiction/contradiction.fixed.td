include "toy09.td"

// ANCHOR: fix
def FlipSign : Pat<(fneg FPR:$a), (FMV_W_X (XOR (FMV_X_W $a), (LI 0x80000000)))>;
// ANCHOR_END: fix
