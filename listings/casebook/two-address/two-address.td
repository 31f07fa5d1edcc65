include "mini.td"

def MINUS : Inst<(outs), (ins GPR:$y, GPR:$x),
                 [(set GPR:$x, (sub GPR:$x, GPR:$y))]>;
