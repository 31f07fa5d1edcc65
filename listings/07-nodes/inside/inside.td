include "toy06.td"

def SLOT : Inst<(outs GPR:$rd), (ins i32imm:$slot),
                [(set GPR:$rd, (frameindex imm:$slot))]>;
