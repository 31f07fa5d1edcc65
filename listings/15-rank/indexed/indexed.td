include "toy15.td"

// Each accesses the memory at base + (index << shift), where shift is from 0 to 3.
defvar Indexed = (ins GPR:$base, GPR:$index, i32imm:$shift);
def LWX  : Inst<(outs GPR:$rd), Indexed>;
def LHX  : Inst<(outs GPR:$rd), Indexed>;
def LBUX : Inst<(outs GPR:$rd), Indexed>;

// Your patterns go here.
