include "toy13.td"

def halfword : ImmLeaf<i32, [{ return Imm == 0xffff || Imm == 0xfff0; }]>;
def ZEXTH : Inst<(outs GPR:$rd), (ins GPR:$rs),
                 [(set GPR:$rd, (and GPR:$rs, halfword))]>;
