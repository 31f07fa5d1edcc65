include "toy01.td"

def : Pat<(xor (i32 (bitconvert GPR:$a)), 0), (ADD $a, X0)>;
