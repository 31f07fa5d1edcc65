include "toy10.td"

// ANCHOR: leaves
def high_a : ImmLeaf<i32, [{ return isShiftedUInt<16, 16>(Imm); }]>;
def high_b : PatLeaf<(i32 imm), [{ return isShiftedUInt<16, 16>(N->getZExtValue()); }]>;
def high_c : IntImmLeaf<i32, [{ return Imm.countr_zero() >= 16; }]>;
// ANCHOR_END: leaves

class High<SDPatternOperator op, PatFrag leaf>
    : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
           [(set GPR:$rd, (op GPR:$rs1, leaf:$imm))]>;

def ANDH : High<and, high_a>;
def ORH  : High<or, high_b>;
def XORH : High<xor, high_c>;
