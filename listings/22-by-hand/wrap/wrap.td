include "toy15.td"

def : Pat<(mul GPR:$x, 7), (SUB (SLLI GPR:$x, 3), GPR:$x)>;
