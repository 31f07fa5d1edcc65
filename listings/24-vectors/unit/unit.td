// Toy with a vector unit.
include "toy15.td"

// ANCHOR: unit
let Namespace = "Toy" in
foreach n = 0...7 in
  def V#n : Register<"v"#n>;

def VR : RegisterClass<"Toy", [v4i32, v8i16], 128, (sequence "V%u", 0, 7)>;

class Words<SDPatternOperator op>
    : Inst<(outs VR:$vd), (ins VR:$a, VR:$b), [(set VR:$vd, (v4i32 (op VR:$a, VR:$b)))]>;
def VADDW : Words<add>;
def VSUBW : Words<sub>;

def VSPLATW : Inst<(outs VR:$vd), (ins GPR:$x),
                   [(set VR:$vd, (v4i32 (splat_vector GPR:$x)))]>;
// ANCHOR_END: unit
