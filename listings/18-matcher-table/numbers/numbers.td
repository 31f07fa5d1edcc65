include "toy-base.td"

def SLLI : Inst<(outs GPR:$rd), (ins GPR:$a, i32imm:$n)>;
def SUB  : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;

def : Pat<(mul GPR:$a, 255), (SUB (SLLI GPR:$a, 8), GPR:$a)>;
