include "toy15.td"

def : Pat<(i32 (toy_hi tjumptable:$at)), (LUI tjumptable:$at)>;
def : Pat<(toy_add_lo GPR:$hi, tjumptable:$at), (ADDI GPR:$hi, tjumptable:$at)>;

def JLINK : Inst<(outs GPR:$link), (ins GPR:$base, simm12:$offset)>;

let isPseudo = true, isBranch = true, isIndirectBranch = true,
    isTerminator = true, isBarrier = true in
def JUMP_REG : Inst<(outs), (ins GPR:$to), [(brind GPR:$to)]>,
               PseudoInstExpansion<(JLINK X0, GPR:$to, 0)>;
