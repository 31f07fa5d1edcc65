include "toy01.td"

def ADDC : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3, GPR:$rs4),
                [(set GPR:$rd, (add (add GPR:$rs1, GPR:$rs2),
                                    (setcc GPR:$rs3, GPR:$rs4, SETULT)))]>;
