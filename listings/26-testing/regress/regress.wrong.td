include "toy15.td"

let AddedComplexity = -10 in
def ADD3 : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (add GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
