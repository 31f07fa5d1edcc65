include "toy06.td"

// ANCHOR: rotate
// Shifts that read the whole amount, and give 0 if it is 32 or more.
def SHL : ALU<shl>;
def SHR : ALU<srl>;

// ANCHOR: pat
def : Pat<(rotl GPR:$x, GPR:$n),
          (OR (SHL GPR:$x, GPR:$n), (SHR GPR:$x, (SUB (LI 32), GPR:$n)))>;
// ANCHOR_END: pat
// ANCHOR_END: rotate
