include "scalable.td"

def : Pat<(nxv2f64 (fneg ZPR:$v)), (NEGM (IMPLICIT_DEF), (ALLON), ZPR:$v)>;
