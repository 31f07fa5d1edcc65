include "toy01.td"

let WantsRoot = true, WantsParent = true in
def loaded : ComplexPattern<i32, 1, "selectLoaded", [], [SDNPHasChain, SDNPMayLoad]>;

def CLZM : Inst<(outs GPR:$rd), (ins GPR:$at), [(set GPR:$rd, (ctlz loaded:$at))]>;
