include "toy01.td"

let Defs = [X5, X6] in
def CLZ : Inst<(outs GPR:$rd), (ins GPR:$rs)>;

def : Pat<(ctlz GPR:$a), (CLZ GPR:$a)>;
