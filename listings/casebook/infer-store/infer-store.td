include "mini.td"

def PUTV : Inst<(outs), (ins VEC:$v, GPR:$p), [(store VEC:$v, GPR:$p)]>;
