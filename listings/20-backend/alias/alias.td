include "toy-base.td"

// ANCHOR: alias
let AsmString = "sub $rd, $rs1, $rs2" in
def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (sub GPR:$rs1, GPR:$rs2))]>;

def : InstAlias<"neg $rd, $rs", (SUB GPR:$rd, X0, GPR:$rs)>;
// ANCHOR_END: alias
