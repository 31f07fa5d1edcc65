include "toy09.td"

def FLT : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2),
               [(set GPR:$rd, (setcc FPR:$rs1, FPR:$rs2, SETOLT))]>;

def : Pat<(i32 (setcc FPR:$a, FPR:$b, SETLT)), (FLT $a, $b)>;
