include "toy-pairs.td"

def Low : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 0, 7)>;
def CLEAR_HI : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

def : Pat<(i64 (zext GPR:$a)), (SUBREG_TO_REG (i64 0), (CLEAR_HI GPR:$a), lo)>;
def : Pat<(bswap GPR:$a), (i32 (COPY_TO_REGCLASS GPR:$a, Low))>;
