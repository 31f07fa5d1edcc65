include "toy10.td"

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (add GPR:$rs1, timm:$imm))]>;
