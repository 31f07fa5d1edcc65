include "toy-base.td"

def Args : RegisterClass<"Toy", [i32], 32, (add X10, X11)>;

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (add GPR:$rs1, GPR:$rs2))]>;
