include "toy-base.td"

def F0 : Register<"f0"> { let Namespace = "Toy"; }
def FPR : RegisterClass<"Toy", [f32], 32, (add F0)>;

def FSQRT : Inst<(outs FPR:$rd), (ins FPR:$rs1),
                 [(set FPR:$rd, (fsqrt FPR:$rs1))]>;

def : Pat<(strict_fsqrt FPR:$a), (FSQRT FPR:$a)>;
