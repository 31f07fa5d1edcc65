include "toy09.td"

def ACC : Register<"acc"> { let Namespace = "Toy"; }
def Wide : RegisterClass<"Toy", [i64], 64, (add ACC)>;

// ANCHOR: fix
def SLL2 : Inst<(outs GPR:$rd), (ins GPR:$rs),
                [(set GPR:$rd, (shl GPR:$rs, (i32 2)))]>;
// ANCHOR_END: fix
