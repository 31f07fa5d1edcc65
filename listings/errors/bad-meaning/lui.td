include "toy-base.td"

def LUI : Inst<(outs GPR:$rd), (ins i32imm:$imm)>;

def : Pat<(i32 4096), (LUI 1)>;
