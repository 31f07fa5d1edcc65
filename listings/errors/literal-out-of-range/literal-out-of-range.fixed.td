include "toy-base.td"

def ZEXTH : Inst<(outs GPR:$rd), (ins GPR:$rs1)>;

def : Pat<(and GPR:$a, 0xFFFF), (ZEXTH GPR:$a)>;
