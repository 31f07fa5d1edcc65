include "toy-base.td"

def Many : RegisterClass<"Toy", [f32, i64], 128, (add GPR)>;

def PACK   : Inst<(outs Many:$rd), (ins GPR:$rs)>;
def UNPACK : Inst<(outs GPR:$rd), (ins Many:$rs)>;
def : Pat<(bswap GPR:$a), (UNPACK (PACK $a))>;
