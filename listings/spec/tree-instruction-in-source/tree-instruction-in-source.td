include "toy01.td"

def : Pat<(ADD GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$b)>;
