include "toy-base.td"

def Low : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 8, 15)>;

def SUB : Inst<(outs GPR:$rd), (ins Low:$rs1, Low:$rs2),
               [(set GPR:$rd, (sub GPR:$rs1, GPR:$rs2))]>;
