include "toy08.td"

def : Pat<(i32 (setcc GPR:$a, imm:$k, SETULT)), (SLTIU $a, imm:$k)>;
