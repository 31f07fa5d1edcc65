include "toy06.td"

def SEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (sra (shl GPR:$rs, 24), 24))]>;
