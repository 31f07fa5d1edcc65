include "toy15.td"

def : Pat<(i32 (atomic_load_nonext_32 addr:$at)), (LW addr:$at)>;
def : Pat<(atomic_store_32 GPR:$value, addr:$at), (SW GPR:$value, addr:$at)>;
