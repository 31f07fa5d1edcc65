include "toy-base.td"

def LW : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;

def : Pat<(GPR (load GPR:$p)), (LW GPR:$p)>;
