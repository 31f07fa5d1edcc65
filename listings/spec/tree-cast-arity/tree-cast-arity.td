include "toy-base.td"

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (i32 GPR:$rs1, GPR:$rs2))]>;
