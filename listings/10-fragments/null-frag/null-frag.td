include "toy09.td"

// The low half of rs1, with the low half of rs2 above it.
def pack : PatFrag<(ops node:$lo, node:$hi),
                   (or (and node:$lo, 0xffff), (shl node:$hi, (i32 16)))>;

def PACK  : ALU<pack>;
def PACKX : ALU<null_frag>;
