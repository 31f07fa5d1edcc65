include "toy-base.td"

let Constraints = "$rd = $rs1" in
def INC : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;
