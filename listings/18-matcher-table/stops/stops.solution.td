include "toy13.td"

def : Pat<(truncstorei8 (i32 0), addr:$at), (SB X0, addr:$at)>;
