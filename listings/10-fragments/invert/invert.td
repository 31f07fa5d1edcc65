include "toy09.td"

def invert : PatFrag<(ops node:$v), (xor node:$v, -1)>;

def ANDN : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$rd, (and GPR:$rs1, (invert GPR:$rs2)))]>;
