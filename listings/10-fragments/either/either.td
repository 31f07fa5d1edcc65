include "toy10.td"

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (add_like (shl GPR:$rs1, (i32 2)), GPR:$rs2))]>;
