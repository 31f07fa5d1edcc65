include "toy06.td"

def SEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (srl (shl GPR:$rs, 24), 24))]>;
