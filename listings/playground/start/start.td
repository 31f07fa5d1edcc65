// Toy is the book's target, which selects DAGs recorded
// from riscv32. Add to it, or paste a target of your own.
include "toy15.td"

// rd = rs3 - rs1 * rs2. Swap the operands of `sub`, and
// click that node to see why it no longer matches.
def MSUB : Inst<(outs GPR:$rd),
                (ins GPR:$rs1, GPR:$rs2, GPR:$rs3)>;

def : Pat<(sub GPR:$c, (mul GPR:$a, GPR:$b)),
          (MSUB GPR:$a, GPR:$b, GPR:$c)>;
