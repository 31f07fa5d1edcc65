include "toy15.td"

def AMOADD : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$value),
                  [(set GPR:$old, (atomic_load_add_i32 GPR:$at, GPR:$value))]>;

let Constraints = "@earlyclobber $old" in
def CAS : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$expected, GPR:$value),
               [(set GPR:$old, (atomic_cmp_swap_i32 GPR:$at, GPR:$expected, GPR:$value))]>;
