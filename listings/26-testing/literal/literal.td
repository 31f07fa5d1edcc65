include "toy15.td"

// ADDI's operand is a `simm12`, which stops at 2047.
def : Pat<(add GPR:$a, 5000), (ADDI GPR:$a, 5000)>;
