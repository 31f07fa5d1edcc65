include "toy12.td"

def far : ComplexPattern<iPTR, 3, "selectFar">;

def : Pat<(i32 (load (far GPR:$base, i32imm:$hi, simm12:$lo))),
          (LW (ADD GPR:$base, (LUI $hi)), $lo)>;
def : Pat<(store GPR:$v, (far GPR:$base, i32imm:$hi, simm12:$lo)),
          (SW GPR:$v, (ADD GPR:$base, (LUI $hi)), $lo)>;
