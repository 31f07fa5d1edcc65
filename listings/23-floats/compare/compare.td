include "toy15.td"

def FLT_S : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                 [(set GPR:$rd, (setolt FPR:$rs1, FPR:$rs2))]>;

def : Pat<(i32 (setogt FPR:$a, FPR:$b)), (FLT_S FPR:$b, FPR:$a)>;
def : Pat<(i32 (setuge FPR:$a, FPR:$b)), (XORI (FLT_S FPR:$a, FPR:$b), 1)>;
def : Pat<(i32 (setoge FPR:$a, FPR:$b)), (XORI (FLT_S FPR:$a, FPR:$b), 1)>;
