// Toy at the end of chapter 7: nodes of its own, and branches.
include "toy06.td"

// ANCHOR: brcc
// left, right, condition code, block
def SDT_ToyBrCC : SDTypeProfile<0, 4, [SDTCisSameAs<0, 1>,
                                       SDTCisVT<2, OtherVT>,
                                       SDTCisVT<3, OtherVT>]>;
def toy_brcc : SDNode<"RISCVISD::BR_CC", SDT_ToyBrCC, [SDNPHasChain]>;
// ANCHOR_END: brcc

// ANCHOR: branches
def label : Operand<OtherVT>;

let isBranch = true, isTerminator = true in
class Branch<CondCode cc>
    : Inst<(outs), (ins GPR:$rs1, GPR:$rs2, label:$target),
           [(toy_brcc GPR:$rs1, GPR:$rs2, cc, bb:$target)]>;

def BEQ  : Branch<SETEQ>;
def BNE  : Branch<SETNE>;
def BLT  : Branch<SETLT>;
def BGE  : Branch<SETGE>;
def BLTU : Branch<SETULT>;
def BGEU : Branch<SETUGE>;
// ANCHOR_END: branches

// ANCHOR: jump
let isBranch = true, isTerminator = true, isBarrier = true in
def J : Inst<(outs), (ins label:$target), [(br bb:$target)]>;
// ANCHOR_END: jump

// ANCHOR: selectcc
// the result; left, right, condition code, if true, if false
def SDT_ToySelectCC : SDTypeProfile<1, 5, [SDTCisSameAs<1, 2>,
                                           SDTCisVT<3, OtherVT>,
                                           SDTCisSameAs<0, 4>,
                                           SDTCisSameAs<0, 5>]>;
def toy_selectcc : SDNode<"RISCVISD::SELECT_CC", SDT_ToySelectCC>;
// ANCHOR_END: selectcc
