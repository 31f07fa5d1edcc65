include "masks.td"

def : Pat<(v4i32 (vselect MR:$m, (add VR:$a, VR:$b), VR:$old)),
          (VADDWM VR:$old, VR:$a, VR:$b, MR:$m)>;
