include "mini.td"

def mem : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
def LOAD : Inst<(outs GPR:$d), (ins mem:$at)>;
def : Pat<(i32 (load GPR:$p)), (LOAD GPR:$p, 0)>;
