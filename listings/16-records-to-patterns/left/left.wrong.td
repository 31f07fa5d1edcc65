include "toy06.td"

let AddedComplexity = 100 in
def ANDNI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k),
                 [(set GPR:$rd, (and imm:$k, (not GPR:$rs)))]>;
