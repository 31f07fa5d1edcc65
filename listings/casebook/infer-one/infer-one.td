include "mini.td"

def PUTV : Inst<(outs), (ins VEC:$v, GPR:$p), [(store (v16i8 VEC:$v), GPR:$p)]>;
