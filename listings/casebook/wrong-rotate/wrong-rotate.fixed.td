include "toy06.td"

// ANCHOR: rotate
// Shifts that read the whole amount, and give 0 if it is 32 or more.
def SHL : ALU<shl>;
def SHR : ALU<srl>;

// ANCHOR: pat
def low5 : OutPatFrag<(ops node:$n), (AND $n, (LI 31))>;

def : Pat<(rotl GPR:$x, GPR:$n),
          (OR (SHL GPR:$x, (low5 $n)), (SHR GPR:$x, (SUB (LI 32), (low5 $n))))>;
// ANCHOR_END: pat
// ANCHOR_END: rotate
