include "rv32.td"

// ANCHOR: sh2add
def Zba : SubtargetFeature<"zba", "HasZba", "true", "Address generation">;
def HasZba : Predicate<"Subtarget->hasZba()">;

def SH2ADD : ALU<"sh2add", (add (shl GPR:$a, (i32 2)), GPR:$b)>, Requires<[HasZba]>;
// ANCHOR_END: sh2add
