include "toy06.td"

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$imm)>;
def : Pat<(add GPR:$a, imm:$k), (ADDI $a, $k)>;
