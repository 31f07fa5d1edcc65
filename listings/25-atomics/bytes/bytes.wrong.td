include "toy15.td"

def : Pat<(i32 (atomic_load_8 addr:$at)), (LB addr:$at)>;
