include "toy07.td"

def toy_in : SDNode<"ToyISD::IN", SDTIntUnaryOp, [SDNPSideEffect]>;

def IN : Inst<(outs GPR:$rd), (ins GPR:$port), [(set GPR:$rd, (toy_in GPR:$port))]>;
