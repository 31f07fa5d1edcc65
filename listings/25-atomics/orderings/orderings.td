include "toy15.td"

class Amo : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$value)>;
def AMOADD      : Amo;
def AMOADD_AQ   : Amo;
def AMOADD_RL   : Amo;
def AMOADD_AQRL : Amo;

class AmoPat<PatFrag op, Amo inst>
    : Pat<(i32 (op GPR:$at, GPR:$value)), (inst GPR:$at, GPR:$value)>;
def : AmoPat<atomic_load_add_i32_monotonic, AMOADD>;
def : AmoPat<atomic_load_add_i32_acquire,   AMOADD_AQ>;
def : AmoPat<atomic_load_add_i32_release,   AMOADD_RL>;
def : AmoPat<atomic_load_add_i32_acq_rel,   AMOADD_AQRL>;
def : AmoPat<atomic_load_add_i32_seq_cst,   AMOADD_AQRL>;
