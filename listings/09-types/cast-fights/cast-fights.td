include "toy09.td"

def IsZero : Pat<(i32 (setcc GPR:$a, 0, SETEQ)), (SLTIU $a, (i8 1))>;
