include "toy07.td"

// The same node as toy_brcc. Use it only with SETEQ or SETNE.
def toy_brcc_eq : SDNode<"RISCVISD::BR_CC", SDT_ToyBrCC,
                         [SDNPHasChain, SDNPCommutative]>;

let isBranch = true, isTerminator = true in
class BranchOnSum<dag source>
    : Inst<(outs), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3, label:$target), [source]>;

def BSEQ
    : BranchOnSum<(toy_brcc_eq (add GPR:$rs1, GPR:$rs2), GPR:$rs3, SETEQ, bb:$target)>;
def BSLT
    : BranchOnSum<(toy_brcc (add GPR:$rs1, GPR:$rs2), GPR:$rs3, SETLT, bb:$target)>;
def BSGT
    : BranchOnSum<(toy_brcc GPR:$rs3, (add GPR:$rs1, GPR:$rs2), SETLT, bb:$target)>;
