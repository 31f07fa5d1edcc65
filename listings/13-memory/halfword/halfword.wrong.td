include "toy13.td"

def XORH : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (xor GPR:$rs, (extloadi16 addr:$at)))]>;
