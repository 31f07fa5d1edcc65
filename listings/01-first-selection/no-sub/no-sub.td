include "toy-base.td"

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (add GPR:$rs1, GPR:$rs2))]>;

def MUL : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (mul GPR:$rs1, GPR:$rs2))]>;
