include "toy-base.td"

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(shl GPR:$a, (i32 1)), (ADD GPR:$a, GPR:$a)>;
