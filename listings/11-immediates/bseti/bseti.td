include "toy11.td"

// Sets bit number n of rs1.
let hasSideEffects = false in
def BSETI : Inst<(outs GPR:$rd), (ins GPR:$rs1, uimm5:$n)>;

// Your feature, predicate, leaf, transform and pattern go here.
