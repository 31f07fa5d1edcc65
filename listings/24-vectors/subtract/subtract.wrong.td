include "unit.td"

def VSUBX  : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x)>;  // each lane minus $x
def VRSUBX : Inst<(outs VR:$vd), (ins VR:$v, GPR:$x)>;  // $x minus each lane

def : Pat<(v4i32 (sub VR:$v, (splat_vector GPR:$x))), (VSUBX VR:$v, GPR:$x)>;
def : Pat<(v4i32 (sub (splat_vector GPR:$x), VR:$v)), (VSUBX VR:$v, GPR:$x)>;
