include "toy11.td"

def ZEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (and GPR:$rs, 255))]>;
