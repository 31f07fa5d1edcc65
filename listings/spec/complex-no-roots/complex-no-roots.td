include "toy01.td"

def addr : ComplexPattern<i32, 2, "selectAddr">;

def LEA : Inst<(outs GPR:$rd), (ins GPR:$base, i32imm:$offset)>;

def : Pat<(addr GPR:$base, i32imm:$offset), (LEA GPR:$base, i32imm:$offset)>;
