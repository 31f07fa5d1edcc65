include "toy15.td"

def : Pat<(i32 (atomic_load_zext_8 addr:$at)), (LBU addr:$at)>;
