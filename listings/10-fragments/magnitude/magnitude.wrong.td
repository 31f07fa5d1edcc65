include "toy10.td"

def sign : PatFrag<(ops node:$v), (sra node:$v, (i32 31))>;
def magnitude : PatFrag<(ops node:$v),
                        (xor (sub node:$v, (sign node:$v)), (sign node:$v))>;

def ABS : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (magnitude GPR:$rs))]>;
