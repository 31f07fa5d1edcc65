include "toy19.td"

def p0 : PtrValueType<i32, 0>;
