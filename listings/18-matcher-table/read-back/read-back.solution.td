include "toy01.td"

def MYSTERY : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def : Pat<(shl (srl GPR:$a, GPR:$b), GPR:$b), (MYSTERY GPR:$b, GPR:$a)>;
