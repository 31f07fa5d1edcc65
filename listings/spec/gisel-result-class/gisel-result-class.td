include "mini.td"

def : Pat<(i32 (freeze GPR:$a)), (COPY GPR:$a)>;
def : GINodeEquiv<G_FREEZE, freeze>;
