include "toy15.td"

def : Pat<(atomic_store_32 GPR:$at, GPR:$value),
          (SW GPR:$value, GPR:$at, 0)>;
