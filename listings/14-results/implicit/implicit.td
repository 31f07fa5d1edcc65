include "toy13.td"

let Defs = [X31] in
def NOTS : Inst<(outs GPR:$rd), (ins GPR:$rs),
                [(set GPR:$rd, (not GPR:$rs)), (implicit X31)]>;
