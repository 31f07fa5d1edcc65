include "toy-base.td"

def FLAGS : Register<"flags"> { let Namespace = "Toy"; }
def CCR : RegisterClass<"Toy", [i32], 32, (add FLAGS)>;

let Defs = [FLAGS] in
def NOT : Inst<(outs GPR:$rd), (ins GPR:$rs1),
               [(set GPR:$rd, (not GPR:$rs1))]>;
