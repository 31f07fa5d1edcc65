include "toy13.td"

def : Pat<(store (i32 0), addr:$at), (SB X0, addr:$at)>;
