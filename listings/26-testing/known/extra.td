def DEC : Inst<(outs GPR:$rd), (ins GPR:$rs),
               [(set GPR:$rd, (sub GPR:$rs, 1))]>;

def : Pat<(mul GPR:$a, 2), (ADD GPR:$a, GPR:$a)>;
