include "toy10.td"

def set_bit : PatFrag<(ops node:$word, node:$n),
                      (or node:$word, (shl node:$n, (i32 1)))>;

def BSET : ALU<set_bit>;
