include "toy12.td"

def FLW : Inst<(outs FPR:$rd), (ins GPR:$at), [(set FPR:$rd, (load GPR:$at))]>;
def FSW : Inst<(outs), (ins FPR:$rs, GPR:$at), [(store FPR:$rs, GPR:$at)]>;
