// Toy at the end of chapter 10: instructions that invert, described by fragments.
include "toy09.td"

// ANCHOR: inverting
def andn : PatFrag<(ops node:$a, node:$b), (and node:$a, (not node:$b))>;
def orn  : PatFrag<(ops node:$a, node:$b), (or node:$a, (not node:$b))>;
def xnor : PatFrag<(ops node:$a, node:$b), (not (xor node:$a, node:$b))>;

def ANDN : ALU<andn>;
def ORN  : ALU<orn>;
def XNOR : ALU<xnor>;
// ANCHOR_END: inverting

// ANCHOR: add-like
def add_like : PatFrags<(ops node:$a, node:$b),
                        [(add node:$a, node:$b),
                         (or_disjoint node:$a, node:$b)]>;
// ANCHOR_END: add-like
