include "scalable.td"

def : Pat<(nxv2f64 (fneg ZPR:$v)), (NEGM (ALLON), ZPR:$v)>;
