include "toy14.td"

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (add (shl GPR:$rs1, (i32 2)), GPR:$rs2))]>;

def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (mul GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;
