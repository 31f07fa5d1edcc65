include "toy08.td"

def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETGE)), (xor (SLT GPR:$a, GPR:$b), 1)>;
