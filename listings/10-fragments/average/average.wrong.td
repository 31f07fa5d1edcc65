include "toy10.td"

def halve : PatFrag<(ops node:$v), (sra node:$v, (i32 1))>;

def average : PatFrags<(ops node:$a, node:$b),
                       [(halve (add node:$a, node:$b)),
                        (add (and node:$a, node:$b),
                             (halve (xor node:$a, node:$b)))]>;

def AVG : ALU<average>;
