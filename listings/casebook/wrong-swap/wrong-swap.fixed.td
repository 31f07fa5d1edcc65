include "toy-base.td"

def FPR : RegisterClass<"Toy", [f32], 32, (add GPR)>;

// ANCHOR: compare
class Compare<PatFrag test>
    : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2),
           [(set GPR:$rd, (test FPR:$rs1, FPR:$rs2))]>;

def FLT : Compare<setolt>;
def FLE : Compare<setole>;

// ANCHOR: swap
def : Pat<(i32 (setgt FPR:$a, FPR:$b)), (FLT FPR:$b, FPR:$a)>;
// ANCHOR_END: swap
// ANCHOR_END: compare
