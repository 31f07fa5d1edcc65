include "mini.td"

def GETV : Inst<(outs VEC:$v), (ins GPR:$p),
                [(set VEC:$v, (v16i8:load GPR:$p))]>;
