include "unit.td"

// ANCHOR: pats
def VGETH : Inst<(outs GPR:$rd), (ins VR:$v, i32imm:$lane)>;  // zeros above the lane
def VSETH : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x, i32imm:$lane)> {
  let Constraints = "$vd = $v";
}

def : Pat<(i32 (vector_extract (v8i16 VR:$v), imm:$lane)),
          (VGETH VR:$v, imm:$lane)>;
def : Pat<(i32 (and (vector_extract (v8i16 VR:$v), imm:$lane), 0xffff)),
          (VGETH VR:$v, imm:$lane)>;
def : Pat<(v8i16 (vector_insert VR:$v, GPR:$x, imm:$lane)),
          (VSETH VR:$v, GPR:$x, imm:$lane)>;
// ANCHOR_END: pats
