// Toy at the end of chapter 9: a second type, so that inference has something to decide.
include "toy08.td"

// ANCHOR: fpr
let Namespace = "Toy" in
foreach n = 0...31 in
  def F#n : Register<"f"#n>;

def FPR : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 31)>;
// ANCHOR_END: fpr

// ANCHOR: float
def FADD : Inst<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2),
                [(set FPR:$rd, (fadd FPR:$rs1, FPR:$rs2))]>;

// These move the bits from one kind of register to the other, unchanged.
def FMV_X_W : Inst<(outs GPR:$rd), (ins FPR:$rs1),
                   [(set GPR:$rd, (bitconvert FPR:$rs1))]>;
def FMV_W_X : Inst<(outs FPR:$rd), (ins GPR:$rs1),
                   [(set FPR:$rd, (bitconvert GPR:$rs1))]>;
// ANCHOR_END: float
