include "toy13.td"

// x * 5, without the multiplier.
def : Pat<(mul GPR:$x, 5), (ADD (SLLI GPR:$x, 2), GPR:$x)>;
