include "toy08.td"

def : Pat<(i32 (setcc GPR:$a, GPR:$b, SETNE)), (SLTU X0, GPR:$a)>;
