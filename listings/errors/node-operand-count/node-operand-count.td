include "toy-base.td"

def SLOT : Inst<(outs GPR:$rd), (ins i32imm:$slot)>;

def : Pat<(i32 (frameindex imm:$slot)), (SLOT imm:$slot)>;
