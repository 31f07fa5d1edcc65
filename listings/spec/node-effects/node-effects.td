include "toy-base.td"

def toy_peek : SDNode<"ToyISD::PEEK", SDTIntUnaryOp, [SDNPHasChain, SDNPMayLoad]>;

let mayLoad = false in
def PEEK : Inst<(outs GPR:$rd), (ins GPR:$rs), [(set GPR:$rd, (toy_peek GPR:$rs))]>;
