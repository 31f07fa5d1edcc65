include "toy13.td"

def INCM : Inst<(outs), (ins mem:$at),
                [(store (add (i32 (load addr:$at)), 1), addr:$at)]>;
