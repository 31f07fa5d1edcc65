// Toy at the end of chapter 15, complete: patterns that compete with smaller ones, and win.
include "toy14.td"

// ANCHOR: fused
def MADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, GPR:$rs3),
                [(set GPR:$rd, (add (mul GPR:$rs1, GPR:$rs2), GPR:$rs3))]>;

def SH2ADD : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
                  [(set GPR:$rd, (add (shl GPR:$rs1, (i32 2)), GPR:$rs2))]>;
// ANCHOR_END: fused

// ANCHOR: zero
// Zero is already in X0, and needs no instruction to make it.
def : Pat<(sub 0, GPR:$a), (SUB X0, GPR:$a)>;
def : Pat<(i32 (seteq GPR:$a, 0)), (SLTIU GPR:$a, 1)>;
def : Pat<(i32 (setne GPR:$a, 0)), (SLTU X0, GPR:$a)>;
def : Pat<(toy_brcc GPR:$a, 0, SETEQ, bb:$target), (BEQ GPR:$a, X0, bb:$target)>;
def : Pat<(toy_brcc GPR:$a, 0, SETNE, bb:$target), (BNE GPR:$a, X0, bb:$target)>;
def : Pat<(store (i32 0), addr:$at), (SW X0, addr:$at)>;
// ANCHOR_END: zero
