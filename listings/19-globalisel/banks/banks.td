include "toy19.td"

def FLW : Inst<(outs FPR:$rd), (ins mem:$at), [(set FPR:$rd, (load addr:$at))]>;
