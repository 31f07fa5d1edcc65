include "toy10.td"

def fits12 : ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (add GPR:$rs1, fits12:$imm))]>;
