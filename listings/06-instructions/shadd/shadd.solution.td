include "toy06.td"

def SHADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, i32imm:$amount),
                 [(set GPR:$rd, (add (shl GPR:$rs1, imm:$amount), GPR:$rs2))]>;
