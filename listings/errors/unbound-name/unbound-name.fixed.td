include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(ineg GPR:$a), (SUB X0, GPR:$a)>;
