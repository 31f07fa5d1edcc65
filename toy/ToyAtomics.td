// Atomics. Every ordering has been made into fences by now, so these need only be indivisible.

// ANCHOR: fence
def FENCE : Inst<(outs), (ins), [(atomic_fence (i32 timm), (i32 timm))]>;
// ANCHOR_END: fence

// ANCHOR: access
def : Pat<(i32 (atomic_load_azext_8 addr:$at)),   (LBU addr:$at)>;
def : Pat<(i32 (atomic_load_azext_16 addr:$at)),  (LHU addr:$at)>;
def : Pat<(i32 (atomic_load_nonext_32 addr:$at)), (LW addr:$at)>;
def : Pat<(atomic_store_8 GPR:$value, addr:$at),  (SB GPR:$value, addr:$at)>;
def : Pat<(atomic_store_16 GPR:$value, addr:$at), (SH GPR:$value, addr:$at)>;
def : Pat<(atomic_store_32 GPR:$value, addr:$at), (SW GPR:$value, addr:$at)>;
// ANCHOR_END: access

// ANCHOR: update
class Update<PatFrag op>
    : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$value), [(set GPR:$old, (op GPR:$at, GPR:$value))]>;
def AMOSWAP : Update<atomic_swap_i32>;
def AMOADD  : Update<atomic_load_add_i32>;
// ANCHOR_END: update

// ANCHOR: cas
// Any other update is a loop around this. It writes `$old` while it still needs its inputs.
let Constraints = "@earlyclobber $old" in
def CAS : Inst<(outs GPR:$old), (ins GPR:$at, GPR:$expected, GPR:$value),
               [(set GPR:$old, (atomic_cmp_swap_i32 GPR:$at, GPR:$expected, GPR:$value))]>;
// ANCHOR_END: cas
