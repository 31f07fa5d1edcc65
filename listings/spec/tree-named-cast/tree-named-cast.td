include "toy-base.td"

def LI : Inst<(outs GPR:$rd), (ins i32imm:$k),
              [(set GPR:$rd, (i32 imm):$k)]>;
