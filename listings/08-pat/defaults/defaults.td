include "toy-base.td"

def shift : OperandWithDefaultOps<i32, (ops (i32 0))>;

// rd = rs1 + (rs2 << by)
def ADDS : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, shift:$by)>;

def : Pat<(add GPR:$a, GPR:$b),                 (ADDS $a, $b)>;
def : Pat<(add GPR:$a, (shl GPR:$b, imm:$by)),  (ADDS $a, $b, imm:$by)>;
