include "toy13.td"

def SUBN : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (sub GPR:$rs, (not (load addr:$at))))]>;
