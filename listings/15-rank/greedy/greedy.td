include "toy15.td"

let AddedComplexity = 1000 in
def XORSH2 : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (shl (xor GPR:$rs1, GPR:$rs2), (i32 2)))]>;
