include "toy15.td"

def INCM : Inst<(outs), (ins mem:$at),
                [(store (add (i32 (load addr:$at)), 1), addr:$at)]>;

def : Pat<(sub GPR:$a, (and GPR:$a, GPR:$b)), (ANDN GPR:$a, GPR:$b)>;
