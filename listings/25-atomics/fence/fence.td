include "toy15.td"

def FENCE : Inst<(outs), (ins), [(atomic_fence (i32 timm), (i32 timm))]>;

def : Pat<(i32 (atomic_load_nonext_32 addr:$at)), (LW addr:$at)>;
def : Pat<(atomic_store_32 GPR:$value, addr:$at), (SW GPR:$value, addr:$at)>;
