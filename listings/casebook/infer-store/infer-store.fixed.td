include "mini.td"

def PUTV : Inst<(outs), (ins VEC:$v, GPR:$p)>;

foreach vt = VEC.RegTypes in
  def : Pat<(store (vt VEC:$v), GPR:$p), (PUTV VEC:$v, GPR:$p)>;
