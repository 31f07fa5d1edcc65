include "toy-base.td"

def pair : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

def LEA : Inst<(outs GPR:$rd), (ins pair:$at, variable_ops)>;
def : Pat<(add GPR:$a, imm:$k), (LEA $a, imm:$k)>;
def : Pat<(add GPR:$a, GPR:$b), (LEA $a, 0, $b)>;
