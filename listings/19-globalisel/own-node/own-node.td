include "toy19.td"

def toy_brev : SDNode<"RISCVISD::BREV8", SDTIntUnaryOp>;
def BREV8 : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (toy_brev GPR:$rs))]>;

let Namespace = "Toy", hasSideEffects = false in
def G_BREV8 : GenericInstruction {
  let OutOperandList = (outs type0:$dst);
  let InOperandList = (ins type0:$src);
}
def : GINodeEquiv<G_BREV8, toy_brev>;
