include "toy13.td"

def : Pat<(truncstorei8 (i32 imm), addr:$at), (SB X0, addr:$at)>;
