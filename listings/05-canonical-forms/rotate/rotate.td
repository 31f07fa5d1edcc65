include "toy06.td"

def ROL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (rotl GPR:$rs1, GPR:$rs2))]>;
