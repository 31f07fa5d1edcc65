include "toy-base.td"

def HasFastMul : Predicate<"Subtarget->hasFastMul()">;

def MUL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def FASTMUL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(mul GPR:$a, GPR:$b), (MUL GPR:$a, GPR:$b)>;
def : Pat<(mul GPR:$a, GPR:$b), (FASTMUL GPR:$a, GPR:$b)>, Requires<[HasFastMul]>;
