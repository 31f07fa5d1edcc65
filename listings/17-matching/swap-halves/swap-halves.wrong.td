include "toy13.td"

let hasSideEffects = false in
def SWAPH : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

def : Pat<(or (shl GPR:$x, (i32 16)), (srl srcvalue, (i32 16))), (SWAPH GPR:$x)>;
