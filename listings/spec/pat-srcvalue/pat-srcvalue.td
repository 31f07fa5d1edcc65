include "toy06.td"

def : Pat<(mul srcvalue, 0), (LI 0)>;
