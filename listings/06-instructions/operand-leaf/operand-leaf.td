include "toy-base.td"

def LI : Inst<(outs GPR:$rd), (ins i32imm:$value),
              [(set GPR:$rd, i32imm:$value)]>;
