include "toy10.td"

def shr : PatFrag<(ops node:$v), (srl node:$v, (i32 3))>;

def EXT5 : Inst<(outs GPR:$rd), (ins GPR:$rs),
                [(set GPR:$rd, (and (shr GPR:$rs), 31))]>;
