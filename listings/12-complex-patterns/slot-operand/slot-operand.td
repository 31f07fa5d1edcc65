include "toy11.td"

def : Pat<(i32 (frameindex imm:$slot)), (ADDI imm:$slot, 0)>;
