include "toy12.td"

def FLW : Inst<(outs FPR:$rd), (ins mem:$at), [(set FPR:$rd, (load addr:$at))]>;
def FSW : Inst<(outs), (ins FPR:$rs, mem:$at), [(store FPR:$rs, addr:$at)]>;
