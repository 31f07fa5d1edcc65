include "toy07.td"

def toy_czero : SDNode<"ToyISD::CZERO", SDTIntBinOp>;
def CZERO : ALU<toy_czero>;
