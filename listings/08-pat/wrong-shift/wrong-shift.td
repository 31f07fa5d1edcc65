include "toy08.td"

// Copy the sign of the low byte into the other 24 bits.
def : Pat<(sext_inreg GPR:$a, i8), (SRL (SLL GPR:$a, (LI 24)), (LI 24))>;
