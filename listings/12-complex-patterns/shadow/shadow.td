include "toy12.td"

def LWX : Inst<(outs GPR:$rd), (ins GPR:$base, GPR:$index),
               [(set GPR:$rd, (load (add GPR:$base, GPR:$index)))]>;
