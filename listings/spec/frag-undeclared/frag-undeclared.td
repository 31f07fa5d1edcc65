include "toy-base.td"

def both : PatFrag<(ops node:$a), (xor node:$a, node:$b)>;
