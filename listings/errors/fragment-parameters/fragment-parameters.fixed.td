include "toy-base.td"

def nand : PatFrag<(ops node:$a, node:$b), (not (and node:$a, node:$b))>;
