include "toy13.td"

def SUBM : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (sub GPR:$rs, (load addr:$at)))]>;
