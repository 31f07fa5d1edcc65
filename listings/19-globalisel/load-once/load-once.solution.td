include "toy19.td"

let HasOneUse = true in
def lone_load : PatFrag<(ops node:$at), (load node:$at)>;

def ADDM : Inst<(outs GPR:$rd), (ins GPR:$rs, GPR:$at),
                [(set GPR:$rd, (add GPR:$rs, (lone_load GPR:$at)))]>;
