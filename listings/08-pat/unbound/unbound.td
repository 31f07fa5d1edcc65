include "toy08.td"

def : Pat<(sub 0, GPR:$a), (SUB X0, GPR:$rs2)>;
