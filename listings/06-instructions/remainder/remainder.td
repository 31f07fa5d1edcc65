include "toy06.td"

def DIVU : ALU<udiv>;
def REMU : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                []>;
