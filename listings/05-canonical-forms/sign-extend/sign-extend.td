include "toy06.td"

def SEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (sext_inreg GPR:$rs, i8))]>;
