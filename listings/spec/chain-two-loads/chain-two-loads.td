include "toy13.td"

def SUBMM : Inst<(outs GPR:$rd), (ins mem:$a, mem:$b),
                 [(set GPR:$rd, (sub (i32 (load addr:$a)), (load addr:$b)))]>;
