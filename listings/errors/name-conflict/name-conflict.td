include "toy-base.td"

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$a, i32imm:$imm),
                [(set GPR:$rd, (add GPR:$a, imm:$a))]>;
