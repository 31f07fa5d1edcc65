include "toy08.td"

def : Pat<(i32 (setge GPR:$a, GPR:$b)), (SLTIU (SLT GPR:$a, GPR:$b), 1)>;
