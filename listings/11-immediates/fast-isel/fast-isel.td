include "toy10.td"

def offset : ImmLeaf<i32, [{
  return Subtarget->hasLongImm() ? isInt<16>(Imm) : isInt<12>(Imm);
}]>;

def ADDI : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (add GPR:$rs1, offset:$imm))]>;
