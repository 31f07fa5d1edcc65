include "toy15.td"

// ANCHOR: slip
def MINU : ALU<smin>;
// ANCHOR_END: slip
