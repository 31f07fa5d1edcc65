include "toy15.td"

// ANCHOR: types
let Namespace = "Toy" in
foreach n = 0...7 in {
  def Z#n : Register<"z"#n>;
  def P#n : Register<"p"#n>;
}

def ZR : RegisterClass<"Toy", [nxv2i32], 64, (sequence "Z%u", 0, 7)> { let Size = 64; }
def PR : RegisterClass<"Toy", [nxv2i1], 8, (sequence "P%u", 0, 7)> { let Size = 8; }

def ZADD : Inst<(outs ZR:$zd), (ins ZR:$a, ZR:$b), [(set ZR:$zd, (add ZR:$a, ZR:$b))]>;
// ANCHOR_END: types

// ANCHOR: vp
def SDTBinaryVP : SDTypeProfile<1, 4, [
  SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>,
  SDTCVecEltisVT<3, i1>, SDTCisSameNumEltsAs<0, 3>,  // the mask
  SDTCisVT<4, i32>                                   // the length
]>;
def vp_sdiv : SDNode<"ISD::VP_SDIV", SDTBinaryVP>;

def ZDIV  : Inst<(outs ZR:$zd), (ins ZR:$a, ZR:$b, GPR:$n)>;
def ZDIVM : Inst<(outs ZR:$zd), (ins ZR:$a, ZR:$b, PR:$m, GPR:$n)>;

def : Pat<(vp_sdiv ZR:$a, ZR:$b, PR:$m, GPR:$n), (ZDIVM ZR:$a, ZR:$b, PR:$m, GPR:$n)>;
def : Pat<(vp_sdiv ZR:$a, ZR:$b, (nxv2i1 immAllOnesV), GPR:$n), (ZDIV ZR:$a, ZR:$b, GPR:$n)>;
// ANCHOR_END: vp
