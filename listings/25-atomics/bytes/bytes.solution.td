include "toy15.td"

def : Pat<(i32 (atomic_load_zext_8 addr:$at)), (LBU addr:$at)>;
def : Pat<(i32 (atomic_load_asext_8 addr:$at)), (LB addr:$at)>;
