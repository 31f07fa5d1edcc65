include "toy-base.td"

def first : PatFrag<(ops node:$a, node:$b), (xor node:$a, -1)>;
