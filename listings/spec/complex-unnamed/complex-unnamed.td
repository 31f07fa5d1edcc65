include "toy01.td"

def addr : ComplexPattern<i32, 2, "selectAddr">;

def POKE : Inst<(outs), (ins GPR:$rs)>;

def : Pat<(store GPR:$v, addr), (POKE GPR:$v)>;
