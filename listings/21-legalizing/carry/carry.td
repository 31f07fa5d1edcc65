include "toy15.td"

// the result and whether it overflowed; two operands
def SDT_Overflow : SDTypeProfile<2, 2, [SDTCisInt<0>, SDTCisVT<1, i32>,
                                        SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def uaddo : SDNode<"ISD::UADDO", SDT_Overflow, [SDNPCommutative]>;

def ADDO : Inst<(outs GPR:$sum, GPR:$carry), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$sum, GPR:$carry, (uaddo GPR:$rs1, GPR:$rs2))]>;
