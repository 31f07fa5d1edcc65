include "toy-base.td"

def never : PatFrag<(ops node:$v), (null_frag node:$v)>;
