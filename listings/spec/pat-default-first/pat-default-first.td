include "toy-base.td"

def mode : OperandWithDefaultOps<i32, (ops (i32 7))>;

def NEG : Inst<(outs GPR:$rd), (ins mode:$mode, GPR:$rs)>;
def : Pat<(sub 0, GPR:$a), (NEG $a)>;
