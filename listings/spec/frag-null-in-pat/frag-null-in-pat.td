include "toy01.td"

def : Pat<(add GPR:$a, (null_frag GPR:$b)), (SUB GPR:$a, GPR:$b)>;
