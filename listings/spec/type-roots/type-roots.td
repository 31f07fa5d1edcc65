include "toy-base.td"

def Many : RegisterClass<"Toy", [i64], 128, (add GPR)>;

def SLT : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<(setcc GPR:$a, GPR:$b, SETLT), (SLT $a, $b)>;
