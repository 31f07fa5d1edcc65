include "toy15.td"

def ADDM : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (add GPR:$rs, (load addr:$at)))]>;
def SUBM : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
                [(set GPR:$rd, (sub GPR:$rs, (load addr:$at)))]>;
def XORM : Inst<(outs), (ins mem:$to, mem:$from, GPR:$rs),
                [(store (xor (load addr:$from), GPR:$rs), addr:$to)]>;
