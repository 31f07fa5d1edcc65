include "toy07.td"

def toy_czero : SDNode<"RISCVISD::CZERO_EQZ", SDTIntBinOp>;
def CZERO : ALU<toy_czero>;
