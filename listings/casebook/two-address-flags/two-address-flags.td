include "mini.td"

def FLAGS : Register<"flags"> { let Namespace = "Mini"; }

let Constraints = "$d = $x", Defs = [FLAGS] in
def MINUS : Inst<(outs GPR:$d), (ins GPR:$y, GPR:$x),
                 [(set GPR:$d, (sub GPR:$x, GPR:$y)), (implicit FLAGS)]>;
