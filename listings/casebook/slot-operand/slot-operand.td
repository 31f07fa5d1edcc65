include "mini.td"

def SLOT_ADDR : Inst<(outs GPR:$d), (ins i32imm:$slot)>;

def : Pat<(i32 (frameindex imm:$slot)), (SLOT_ADDR imm:$slot)>;
