include "toy08.td"

let Constraints = "$rd = $old" in
def MOVZ : Inst<(outs GPR:$rd), (ins GPR:$old, GPR:$test, GPR:$rs),
                [(set GPR:$rd, (select (i32 (setcc GPR:$test, 0, SETEQ)),
                                       GPR:$rs, GPR:$old))]>;

// Add a Pat for any other select here.
