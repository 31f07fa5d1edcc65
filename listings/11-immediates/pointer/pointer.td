include "toy10.td"

def LWA : Inst<(outs GPR:$rd), (ins i32imm:$address)>;

def : Pat<(i32 (load (iPTR imm:$address))), (LWA imm:$address)>;
