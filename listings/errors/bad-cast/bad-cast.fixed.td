include "toy-base.td"

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(i32 (add GPR:$a, GPR:$b)), (ADD GPR:$a, GPR:$b)>;
