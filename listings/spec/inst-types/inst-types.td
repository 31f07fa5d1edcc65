include "toy-base.td"

def SUB : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set i32:$rd, (sub i32:$rs1, i32:$rs2))]>;
