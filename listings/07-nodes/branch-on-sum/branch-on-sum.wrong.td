include "toy07.td"

def toy_either : SDNode<"RISCVISD::BR_CC", SDT_ToyBrCC,
                        [SDNPHasChain, SDNPCommutative]>;

let isBranch = true, isTerminator = true in
class BranchOnSum<CondCode cc>
    : Inst<(outs), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3, label:$target),
           [(toy_either (add GPR:$rs1, GPR:$rs2), GPR:$rs3, cc, bb:$target)]>;

def BSEQ : BranchOnSum<SETEQ>;
def BSLT : BranchOnSum<SETLT>;
def BSGT : BranchOnSum<SETGT>;
