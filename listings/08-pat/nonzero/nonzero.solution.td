include "toy08.td"

def : Pat<(i32 (setcc GPR:$a, 0, SETNE)), (SLTU X0, GPR:$a)>;
