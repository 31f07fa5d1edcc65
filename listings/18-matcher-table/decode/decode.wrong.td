include "toy01.td"

def MYSTERY : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

def : Pat<(xor GPR:$a, 199), (MYSTERY GPR:$a)>;
