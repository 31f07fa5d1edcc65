include "toy-base.td"

def toy_sum : SDNode<"ToyISD::SUM", SDTypeProfile<1, -1, []>>;

def SUM : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;
def : Pat<(toy_sum GPR:$a), (SUM $a, X0)>;
def : Pat<(toy_sum GPR:$a, GPR:$b), (SUM $a, $b)>;
