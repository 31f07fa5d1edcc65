include "toy06.td"

def ALPHA : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3)>;
def BETA  : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

let AddedComplexity = 10 in
def : Pat<(sub (shl GPR:$a, GPR:$n), (shl GPR:$b, GPR:$n)),
          (SLL (SUB GPR:$a, GPR:$b), GPR:$n)>;

let AddedComplexity = 10 in
def : Pat<(sub (shl GPR:$a, GPR:$n), GPR:$b), (ALPHA GPR:$b, GPR:$a, GPR:$n)>;

def : Pat<(sub GPR:$a, (shl GPR:$b, (i32 3))), (BETA GPR:$b, GPR:$a)>;
