include "toy07.td"

// The distance between two numbers: |a - b|.
def toy_dist : SDNode<"ToyISD::DIST", SDTIntBinOp, [SDNPCommutative]>;

def DISTN : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                 [(set GPR:$rd, (toy_dist GPR:$rs1, (sub 0, GPR:$rs2)))]>;
