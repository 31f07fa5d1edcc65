include "toy08.td"

// Add Pats for (fshl GPR:$hi, GPR:$lo, GPR:$n) and for fshr here.
