include "toy09.td"

// Flip the sign bit.
def FlipSign : Pat<(fneg FPR:$a), (FMV_W_X (XOR $a, (LI 0x80000000)))>;
