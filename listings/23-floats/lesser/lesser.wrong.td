include "toy15.td"

// rd = rs1 < rs2 ? rs1 : rs2
def LESSER : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;

def : Pat<(select (i32 (setolt FPR:$a, FPR:$b)), FPR:$a, FPR:$b),
          (LESSER FPR:$a, FPR:$b)>;
def : Pat<(select (i32 (setule FPR:$a, FPR:$b)), FPR:$a, FPR:$b),
          (LESSER FPR:$a, FPR:$b)>;
