include "toy01.td"

def ADD2 : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, i32imm:$k),
                [(set GPR:$rd, (add (add GPR:$rs1, GPR:$rs2), imm:$k))]>;
