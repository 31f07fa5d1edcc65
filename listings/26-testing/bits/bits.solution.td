include "toy15.td"

let hasSideEffects = false in
def EXTB : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$from)>;

def inside : ImmLeaf<i32, [{ return (uint64_t)Imm <= 24; }]>;

def : Pat<(and (srl GPR:$a, uimm5:$n), 255), (EXTB GPR:$a, imm:$n)>;
def : Pat<(and (sra GPR:$a, inside:$n), 255), (EXTB GPR:$a, imm:$n)>;
