include "toy15.td"

class Cas<PatFrag op>
    : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$expected, GPR:$value),
           [(set GPR:$old, (op GPR:$at, GPR:$expected, GPR:$value))]>;
def CAS_RL   : Cas<atomic_cmp_swap_i32_release>;
def CAS_AQRL : Cas<atomic_cmp_swap_i32_acq_rel>;
