include "toy19.td"

def ZEXTH : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

def : Pat<(and GPR:$x, 0xffff), (SRLI (SLLI GPR:$x, 16), 16)>;
def : Pat<(and GPR:$x, 0xffff), (ZEXTH GPR:$x)>;
