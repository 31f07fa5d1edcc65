include "toy06.td"

def : Pat<(sub 0, GPR:$a), (SUB (XOR $a, (LI -1)), (LI -1))>;
