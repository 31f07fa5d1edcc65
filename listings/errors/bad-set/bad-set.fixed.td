include "toy-base.td"

let Constraints = "$rd = $rs1" in
def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs2, GPR:$rs1),
               [(set GPR:$rd, (sub GPR:$rs1, GPR:$rs2))]>;
