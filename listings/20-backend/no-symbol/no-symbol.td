include "toy15.td"

let isCall = true, Defs = [X1] in
def JALR : Inst<(outs), (ins GPR:$callee), [(toy_call GPR:$callee)]>;
