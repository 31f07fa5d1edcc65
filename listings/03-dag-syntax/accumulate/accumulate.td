include "toy01.td"

class Accumulate<dag inputs, dag value>
    : Inst<(outs GPR:$rd), inputs, [(set GPR:$rd, value)]>;

def MADD : Accumulate<(ins GPR:$a, GPR:$b), (mul GPR:$a, GPR:$b)>;
def ADD3 : Accumulate<(ins GPR:$a, GPR:$b), (add GPR:$a, GPR:$b)>;
