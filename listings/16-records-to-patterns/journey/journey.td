include "toy-base.td"

def add_like : PatFrags<(ops node:$x, node:$y),
                        [(add node:$x, node:$y), (or_disjoint node:$x, node:$y)]>;

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

def Scaled : Pat<(add_like (shl GPR:$a, (i32 2)), GPR:$b), (SH2ADD $a, $b)>;
