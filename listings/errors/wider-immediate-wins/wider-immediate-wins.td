include "toy-base.td"

def simm6 : ImmLeaf<i32, [{ return isInt<6>(Imm); }]>;
def simm12 : ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;
def C_ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm)>;

def : Pat<(add GPR:$a, simm12:$k), (ADDI GPR:$a, imm:$k)>;
def : Pat<(add GPR:$a, simm6:$k), (C_ADDI GPR:$a, imm:$k)>;
