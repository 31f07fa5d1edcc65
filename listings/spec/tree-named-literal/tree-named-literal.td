include "toy-base.td"

def INC : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k),
               [(set GPR:$rd, (add GPR:$rs, 1:$k))]>;
