include "toy13.td"

def ZEXTH : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (and GPR:$rs, 0xffff))]>;
