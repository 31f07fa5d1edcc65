include "mini.td"

def NEG : Inst<(outs GPR:$d), (ins GPR:$a)>;
def : Pat<(sub 0, GPR:$a), (NEG GPR:$a)>;

def byte : ImmLeaf<i32, [{ return isUInt<8>(Imm); }]>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$k)>;
def : Pat<(add GPR:$a, byte:$k), (ADDI GPR:$a, imm:$k)>;
