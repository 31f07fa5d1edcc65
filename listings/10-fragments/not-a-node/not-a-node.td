include "toy09.td"

class Unary<SDNode op>
    : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (op GPR:$rs))]>;

def CPOP : Unary<ctpop>;
def NOT  : Unary<not>;
