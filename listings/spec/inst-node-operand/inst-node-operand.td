include "toy-base.td"

def LI : Inst<(outs GPR:$rd), (ins imm:$value)>;
