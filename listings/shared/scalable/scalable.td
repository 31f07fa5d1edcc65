// Mini with vectors whose length is not known until the program runs.
include "mini.td"

let Namespace = "Mini" in
foreach i = 0...3 in def Z#i : Register<"z"#i>;

// ANCHOR: negm
def ZPR : RegisterClass<"Mini", [nxv2f64], 128, (sequence "Z%u", 0, 3)> {
  let Size = 128;
}
def PPR : RegisterClass<"Mini", [nxv2i1], 16, (add P0, P1)> { let Size = 16; }

// A mask with every lane on.
def ALLON : Inst<(outs PPR:$m), (ins)>;

// negm d, m, v: negates the lanes of v that are on in m.
let Constraints = "$d = $keep" in
def NEGM : Inst<(outs ZPR:$d), (ins ZPR:$keep, PPR:$m, ZPR:$v)>;
// ANCHOR_END: negm
