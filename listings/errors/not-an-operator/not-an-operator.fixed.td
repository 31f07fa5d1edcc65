include "toy-base.td"

def LW : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;

def : Pat<(i32 (load GPR:$p)), (LW GPR:$p)>;
