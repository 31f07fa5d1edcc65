include "toy19.td"

def DOUBLE : Inst<(outs GPR:$rd), (ins GPR:$rs),
                  [(set GPR:$rd, (shl GPR:$rs, (i32 1)))]>;
