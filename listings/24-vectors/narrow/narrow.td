include "unit.td"

def VGETH : Inst<(outs GPR:$rd), (ins VR:$v, i32imm:$lane)>;

def : Pat<(i32 (extractelt (v8i16 VR:$v), imm:$lane)), (VGETH VR:$v, imm:$lane)>;
