include "toy01.td"

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (add (shl (i32 2), GPR:$rs1), GPR:$rs2))]>;
