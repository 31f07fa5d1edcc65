include "toy06.td"

def toy_brcc : SDNode<"RISCVISD::BR_CC", SDTypeProfile<0, 5, []>, [SDNPHasChain]>;

def label : Operand<OtherVT>;
def BEQ : Inst<(outs), (ins GPR:$rs1, GPR:$rs2, label:$target),
               [(toy_brcc GPR:$rs1, GPR:$rs2, SETEQ, bb:$target)]>;
