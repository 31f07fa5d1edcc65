include "toy13.td"

// ANCHOR: class
let Namespace = "Toy" in
foreach n = 0...7 in
  def V#n : Register<"v"#n>;

def VR : RegisterClass<"Toy", [v4i32, v8i16], 128, (sequence "V%u", 0, 7)>;

class Vector : Inst<(outs VR:$vd), (ins VR:$vs1, VR:$vs2)>;
def VADDW : Vector;  // four words
def VADDH : Vector;  // eight halfwords
def VANDN : Vector;

def : Pat<(v4i32 (add VR:$a, VR:$b)), (VADDW VR:$a, VR:$b)>;
def : Pat<(v8i16 (add VR:$a, VR:$b)), (VADDH VR:$a, VR:$b)>;

foreach vt = VR.RegTypes in
  def : Pat<(vt (and VR:$a, (vnot VR:$b))), (VANDN VR:$a, VR:$b)>;
// ANCHOR_END: class

// ANCHOR: lanes
def VGET : Inst<(outs GPR:$rd), (ins VR:$vs, i32imm:$lane)>;

def : Pat<(i32 (extractelt (v4i32 VR:$v), imm:$lane)), (VGET VR:$v, imm:$lane)>;

def : Pat<(v4i32 (bitconvert (v8i16 VR:$v))), (v4i32 VR:$v)>;
def : Pat<(v8i16 (bitconvert (v4i32 VR:$v))), (v8i16 VR:$v)>;
// ANCHOR_END: lanes
