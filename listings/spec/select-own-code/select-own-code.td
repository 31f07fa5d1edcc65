include "toy01.td"

// It has no pattern, and `ADD` has one that matches every `add`.
def DOUBLE : Inst<(outs GPR:$rd), (ins GPR:$rs)>;
