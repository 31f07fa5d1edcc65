include "toy15.td"

// ANCHOR: nand
let isPseudo = true in
def NAND : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
                [(set GPR:$rd, (not (and GPR:$a, GPR:$b)))]>,
           PseudoInstExpansion<(XORI GPR:$rd, (AND GPR:$a, GPR:$b), -1)>;
// ANCHOR_END: nand
