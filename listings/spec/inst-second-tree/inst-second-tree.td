include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (sub GPR:$rs1, GPR:$rs2)),
                (trap)]>;
