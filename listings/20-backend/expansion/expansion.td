include "toy15.td"

// ANCHOR: pseudos
// Jumps to $base + $offset, and writes the address of the next instruction to $link.
def JLINK : Inst<(outs GPR:$link), (ins GPR:$base, simm12:$offset)>;

let isPseudo = true, isCall = true, Defs = [X1] in
def CALL_REG : Inst<(outs), (ins GPR:$to), [(toy_call GPR:$to)]>,
               PseudoInstExpansion<(JLINK X1, GPR:$to, 0)>;
// ANCHOR_END: pseudos
