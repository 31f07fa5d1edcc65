include "toy-base.td"

def SRL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (i32 (srl GPR:$rs1, GPR:$rs2)))]>;
