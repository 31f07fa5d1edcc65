include "toy09.td"

def OP : Inst<(outs GPR:$rd), (ins unknown:$a, unknown:$b)>;
def : Pat<(i32 undef), (OP X0, F0)>;
