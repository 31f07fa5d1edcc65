include "toy12.td"

// Complexity 0, so that a shift by a constant is still an SLLI.
def amount : ComplexPattern<i32, 1, "selectAmount", [], [], 0>;

def : Pat<(shl GPR:$a, amount:$n), (SLL GPR:$a, amount:$n)>;
