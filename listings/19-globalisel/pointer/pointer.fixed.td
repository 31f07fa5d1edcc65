include "toy19.td"

def p0 : PtrValueType<i32, 0>;
def : Pat<(p0 (load addr:$at)), (LW addr:$at)>;
