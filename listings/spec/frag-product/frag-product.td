include "toy-base.td"

def shr : PatFrags<(ops node:$a, node:$b),
                   [(srl node:$a, node:$b), (sra node:$a, node:$b)]>;

def TWO : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (shr (shr GPR:$rs1, GPR:$rs2), GPR:$rs2))]>;
