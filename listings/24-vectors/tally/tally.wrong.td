include "masks.td"

def MNOT : Inst<(outs MR:$md), (ins MR:$m), [(set MR:$md, (vnot MR:$m))]>;

def : Pat<(v4i32 (add VR:$a, (vselect MR:$m, VR:$b, immAllZerosV))),
          (VADDWM VR:$b, VR:$a, VR:$b, MR:$m)>;
def : Pat<(v4i32 (add VR:$a, (vselect MR:$m, immAllZerosV, VR:$b))),
          (VADDWM VR:$a, VR:$a, VR:$b, (MNOT MR:$m))>;
