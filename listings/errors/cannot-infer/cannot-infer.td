include "toy-base.td"

def B0 : Register<"b0"> { let Namespace = "Toy"; }
def Byte : RegisterClass<"Toy", [i8], 8, (add B0)>;

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(shl GPR:$a, 1), (ADD GPR:$a, GPR:$a)>;
