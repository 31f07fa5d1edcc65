include "toy09.td"

// Turns 0 into 1, and 1 into 0.
def flip : OutPatFrag<(ops node:$v), (SLTIU $v, 1)>;

def : Pat<(i32 (setge GPR:$a, GPR:$b)), (flip (SLT GPR:$a, GPR:$b))>;
def : Pat<(i32 (setle GPR:$a, GPR:$b)), (flip (SLT GPR:$b, GPR:$a))>;
