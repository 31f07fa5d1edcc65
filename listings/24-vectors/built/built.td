include "unit.td"

def VINC : Inst<(outs VR:$vd), (ins VR:$v),
                [(set VR:$vd, (v4i32 (add VR:$v, (splat_vector (i32 1)))))]>;
