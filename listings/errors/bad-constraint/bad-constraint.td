include "toy-base.td"

let Constraints = "$rd = $src" in
def INC : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;
