include "toy-base.td"

def SDT_Plus : SDTypeProfile<1, 2, [SDTCisInt<0>,
                                    SDTCisSameAs<0, 1>,
                                    SDTCisSameAs<0, 2>]>;

def plus : SDNode<"ISD::ADD", SDT_Plus, [SDNPCommutative, SDNPAssociative]>;

def ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (plus GPR:$rs1, GPR:$rs2))]>;
