include "toy06.td"

def : Pat<(sub 0, GPR:$a), (SUB $a, X0, $a)>;
