include "masks.td"

def MNOT : Inst<(outs MR:$md), (ins MR:$m), [(set MR:$md, (vnot MR:$m))]>;
