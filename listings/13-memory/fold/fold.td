include "toy13.td"

class FromMemory<SDPatternOperator op>
    : Inst<(outs GPR:$rd), (ins GPR:$rs, mem:$at),
           [(set GPR:$rd, (op GPR:$rs, (load addr:$at)))]>;

def ADDM : FromMemory<add>;
def SUBM : FromMemory<sub>;
