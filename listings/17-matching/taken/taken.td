include "toy15.td"

def LOW24 : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (and GPR:$rs, 0xffffff))]>;
