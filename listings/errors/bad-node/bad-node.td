include "toy-base.td"

def SDTAverage : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 3>]>;
def average : SDNode<"ToyISD::AVERAGE", SDTAverage>;

def AVG : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (average GPR:$rs1, GPR:$rs2))]>;
