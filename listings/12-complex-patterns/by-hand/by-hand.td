include "toy11.td"

def LW : Inst<(outs GPR:$rd), (ins GPR:$base, simm12:$offset)>;

def : Pat<(i32 (load GPR:$base)), (LW GPR:$base, 0)>;
def : Pat<(i32 (load (add GPR:$base, simm12:$offset))),
          (LW GPR:$base, simm12:$offset)>;
