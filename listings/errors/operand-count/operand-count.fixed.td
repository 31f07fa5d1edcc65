include "toy-base.td"

let Constraints = "$rd = $old" in
def NEG : Inst<(outs GPR:$rd), (ins GPR:$old, GPR:$rs1)>;

def : Pat<(ineg GPR:$a), (NEG (i32 (IMPLICIT_DEF)), GPR:$a)>;
