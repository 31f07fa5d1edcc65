include "toy15.td"

def ZEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (and GPR:$rs, 255))]>;
def ZEXTH : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (and GPR:$rs, 65535))]>;
def FLIPB : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (xor GPR:$rs, 255))]>;
