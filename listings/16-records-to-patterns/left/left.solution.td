include "toy06.td"

def ANDNI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k),
                 [(set GPR:$rd, (and (not GPR:$rs), imm:$k))]>;
