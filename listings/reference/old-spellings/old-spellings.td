include "toy-base.td"

def addr : ComplexPattern<i32, 1, "selectAddr", [], [SDNPWantParent]>;
def LW : Inst<(outs GPR:$rd), (ins GPR:$at), [(set GPR:$rd, (load addr:$at))]>;

let Defs = [X31] in
def ADD : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
               [(set GPR:$rd, (add GPR:$a, GPR:$b)), (implicit X31)]>;
