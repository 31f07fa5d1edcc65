include "toy19.td"

def ADDM : Inst<(outs GPR:$rd), (ins GPR:$rs, GPR:$at),
                [(set GPR:$rd, (add GPR:$rs, (load GPR:$at)))]>;
