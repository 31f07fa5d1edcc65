include "toy-base.td"

def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

def ADD  : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
                [(set GPR:$rd, (add GPR:$a, GPR:$b))]>;
def ADDI : Inst<(outs GPR:$rd), (ins GPR:$a, simm12:$k),
                [(set GPR:$rd, (add GPR:$a, simm12:$k))]>;
def MADD : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c),
                [(set GPR:$rd, (add (mul GPR:$a, GPR:$b), GPR:$c))]>;
