include "toy12.td"

let mayLoad = false in
class Plain<dag outputs, dag inputs> : Inst<outputs, inputs>;

def LBU : Plain<(outs GPR:$rd), (ins mem:$at)>;

def : Pat<(i32 (zextloadi8 addr:$at)), (LBU addr:$at)>;
