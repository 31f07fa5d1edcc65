// Toy is the book's target. Add to it,
// or paste a target of your own.
include "toy15.td"

def MSUB : Inst<(outs GPR:$d),
                (ins GPR:$a, GPR:$b, GPR:$c)>;

// Swap the operands of `sub`, and click that
// node to see why it no longer matches.
def : Pat<(sub GPR:$c, (mul GPR:$a, GPR:$b)),
          (MSUB GPR:$a, GPR:$b, GPR:$c)>;
