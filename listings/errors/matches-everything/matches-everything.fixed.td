include "toy-base.td"

def MV : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;
