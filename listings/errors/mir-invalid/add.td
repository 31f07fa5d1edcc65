include "mini.td"

def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$k), [(set GPR:$d, imm:$k)]>;
