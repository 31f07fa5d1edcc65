include "toy01.td"

def INC : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (add 1, GPR:$rs))]>;
