include "toy01.td"

def SWAP : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (bswap GPR:$rs))]>;

def : Pat<(i32 (load GPR:$p)), (SWAP (SWAP GPR:$p))>;
