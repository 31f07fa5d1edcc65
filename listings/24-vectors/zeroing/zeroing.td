include "masks.td"

def : Pat<(v4i32 (vselect MR:$m, (add VR:$a, VR:$b), immAllZerosV)),
          (VADDWM VR:$a, VR:$a, VR:$b, MR:$m)>;
