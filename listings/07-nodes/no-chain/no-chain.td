include "toy06.td"

def label : Operand<OtherVT>;
def J : Inst<(outs), (ins label:$target), [(br bb:$target)]>;

// ANCHOR: node
def toy_brcc : SDNode<"RISCVISD::BR_CC", SDTypeProfile<0, 4, []>>;

def BEQ : Inst<(outs), (ins GPR:$rs1, GPR:$rs2, label:$target),
               [(toy_brcc GPR:$rs1, GPR:$rs2, SETEQ, bb:$target)]>;
// ANCHOR_END: node
