include "toy-base.td"

def small : ImmLeaf<i32, [{ return Imm >= 0 && Imm < 16; }]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (add GPR:$rs1, small:$imm))]>;
