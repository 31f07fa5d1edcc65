include "toy-base.td"

def addr : ComplexPattern<i32, 2, "selectAddr", [add, frameindex]>;
def mem : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

def LEA : Inst<(outs GPR:$rd), (ins mem:$p), [(set GPR:$rd, addr:$p)]>;
