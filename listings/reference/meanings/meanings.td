include "toy-base.td"

def LBU : Inst<(outs GPR:$rd), (ins GPR:$base, i32imm:$offset)> { let mayLoad = true; }

def simm13 : ImmLeaf<i32, [{ return isInt<13>(Imm); }]>;

def : Pat<(i32 (zextloadi8 (add GPR:$base, simm13:$offset))), (LBU GPR:$base, imm:$offset)>;
def : Pat<(i32 (extloadi8 GPR:$base)), (LBU GPR:$base, 0)>;
def : Pat<(i32 (sextloadi8 GPR:$base)), (LBU GPR:$base, 0)>;
