include "toy06.td"

def SDT_ToyOut : SDTypeProfile<0, 2, [SDTCisInt<1>, SDTCisInt<2>]>;
def toy_out : SDNode<"ToyISD::OUT", SDT_ToyOut, [SDNPHasChain]>;

def OUT : Inst<(outs), (ins GPR:$port, GPR:$value), [(toy_out GPR:$port, GPR:$value)]>;
