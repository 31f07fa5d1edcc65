include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(sub GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$a)>;
