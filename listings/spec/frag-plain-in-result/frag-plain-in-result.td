include "toy01.td"

def twice : PatFrag<(ops node:$v), (ADD $v, $v)>;
