include "toy13.td"

def XORH : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (xor GPR:$rs, (zextloadi16 addr:$at)))]>;
