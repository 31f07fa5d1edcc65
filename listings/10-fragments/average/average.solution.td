include "toy10.td"

def add_nsw : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b),
                      [{ return N->getFlags().hasNoSignedWrap(); }]>;
def halve : PatFrag<(ops node:$v), (sra node:$v, (i32 1))>;

def average : PatFrags<(ops node:$a, node:$b),
                       [(halve (add_nsw node:$a, node:$b)),
                        (add (and node:$a, node:$b),
                             (halve (xor node:$a, node:$b)))]>;

def AVG : ALU<average>;
