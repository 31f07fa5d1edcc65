include "toy-base.td"

def constant : PatFrag<(ins), (imm)>;
def minus : PatFrag<(outs node:$a, node:$b), (sub $a, $b)>;

def SUBI : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k),
                [(set GPR:$rd, (minus GPR:$rs, (i32 constant:$k)))]>;
