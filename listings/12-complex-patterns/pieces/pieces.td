include "toy12.td"

// The offset comes first in this one.
def FLW : Inst<(outs FPR:$rd), (ins simm12:$offset, GPR:$base)>;

def : Pat<(f32 (load (addr GPR:$base, simm12:$offset))),
          (FLW simm12:$offset, GPR:$base)>;
