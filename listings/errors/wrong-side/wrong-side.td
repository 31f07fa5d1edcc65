include "toy-base.td"

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(shl GPR:$a, (i32 1)), (add GPR:$a, GPR:$a)>;
