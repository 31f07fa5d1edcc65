include "mini.td"

let Constraints = "$d = $x", AsmString = "minus $y, $x" in
def MINUS : Inst<(outs GPR:$d), (ins GPR:$y, GPR:$x),
                 [(set GPR:$d, (sub GPR:$x, GPR:$y))]>;
