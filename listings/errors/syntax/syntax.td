include "toy-base.td"

def SRL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(i32:srl GPR:$a, GPR:$b), (SRL GPR:$a, GPR:$b)>;
