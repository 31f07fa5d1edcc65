include "rv32.td"

// ANCHOR: new
def SH5ADD : ALU<"sh5add", (add (shl GPR:$a, (i32 5)), GPR:$b)>;
// ANCHOR_END: new
