include "toy-base.td"

def ADD3I : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, i32imm:$k),
                 [(set GPR:$rd, (add (add GPR:$a, GPR:$b), imm:$k))]>;
