include "toy-base.td"

def ODD : Inst<(outs), (ins i32imm:$k, GPR:$rs),
               [(set imm:$k, (sub 0, GPR:$rs))]>;
