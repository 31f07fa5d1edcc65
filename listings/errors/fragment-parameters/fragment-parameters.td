include "toy-base.td"

def nand : PatFrag<(ops node:$a), (not (and node:$a, node:$b))>;
