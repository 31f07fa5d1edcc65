include "toy09.td"

def invert : PatFrag<(ops GPR:$v), (xor GPR:$v, -1)>;
