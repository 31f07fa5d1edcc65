include "toy19.td"

def p0 : PtrValueType<i32, 0>;
def : Pat<(i32 (seteq (p0 GPR:$a), (p0 GPR:$b))), (SLTIU (XOR GPR:$a, GPR:$b), 1)>;
