include "toy-base.td"

def Narrow : RegisterClass<"Toy", [i8, i16], 16, (add GPR)>;
def SUBU : Inst<(outs Narrow:$rd), (ins Narrow:$rs1, Narrow:$rs2)>;

def : Pat<(i16 (zext (sub Narrow:$a, Narrow:$b))), (SUBU $a, $b)>;
