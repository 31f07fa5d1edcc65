include "toy09.td"

def invert : PatFrag<(ops node:$v), (xor (i32 node:$v), -1)>;
