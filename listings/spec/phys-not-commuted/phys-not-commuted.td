include "toy01.td"

let Uses = [X5] in
def XOR5 : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (xor X5, GPR:$rs))]>;
