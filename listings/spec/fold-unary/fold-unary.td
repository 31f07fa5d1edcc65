include "toy13.td"

def CLZM : Inst<(outs GPR:$rd), (ins mem:$at), [(set GPR:$rd, (ctlz (load addr:$at)))]>;
