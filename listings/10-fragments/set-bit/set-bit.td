include "toy10.td"

def set_bit : PatFrag<(ops node:$word, node:$n), (or node:$word, node:$n)>;

def BSET : ALU<set_bit>;
