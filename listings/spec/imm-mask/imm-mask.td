include "toy01.td"

def ZEXTB : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (and GPR:$rs, 255))]>;
def DOUBLE : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (shl GPR:$rs, (i32 1)))]>;
