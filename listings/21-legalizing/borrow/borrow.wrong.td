include "toy15.td"

// the result and whether it overflowed; two operands
def SDT_Overflow : SDTypeProfile<2, 2, [SDTCisInt<0>, SDTCisVT<1, i32>,
                                        SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def usubo : SDNode<"ISD::USUBO", SDT_Overflow>;

// The borrow is 1 if $rs1 is below $rs2, and 0 if not.
def SUBO : Inst<(outs GPR:$borrow, GPR:$difference), (ins GPR:$rs1, GPR:$rs2),
                [(set GPR:$borrow, GPR:$difference, (usubo GPR:$rs1, GPR:$rs2))]>;
