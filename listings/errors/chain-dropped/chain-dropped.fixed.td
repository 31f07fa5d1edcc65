include "toy-base.td"

def F0 : Register<"f0"> { let Namespace = "Toy"; }
def FPR : RegisterClass<"Toy", [f32], 32, (add F0)>;

def FSQRT : Inst<(outs FPR:$rd), (ins FPR:$rs1),
                 [(set FPR:$rd, (any_fsqrt FPR:$rs1))]>;
