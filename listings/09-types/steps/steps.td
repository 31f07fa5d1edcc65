include "toy09.td"

// Adds, and converts the sum to an integer.
def FADDI : Inst<(outs GPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;

def : Pat<(fp_to_sint (fadd FPR:$a, FPR:$b)), (FADDI $a, $b)>;
