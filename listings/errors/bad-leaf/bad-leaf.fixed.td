include "toy-base.td"

def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm),
                [(set GPR:$rd, (add GPR:$rs1, simm12:$imm))]>;
