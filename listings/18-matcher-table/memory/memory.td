include "toy-base.td"

def addr : ComplexPattern<iPTR, 2, "selectAddr">;
def mem : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

def SUBM : Inst<(outs GPR:$rd), (ins GPR:$a, mem:$at),
                [(set GPR:$rd, (sub GPR:$a, (load addr:$at)))]>;
