include "toy01.td"

def : Pat<(or GPR:$a, GPR:$b), (add GPR:$a, GPR:$b)>;
