include "toy06.td"

def MUL32 : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (shl GPR:$rs, 5))]>;
