include "toy08.td"

def : Pat<(fshl GPR:$hi, GPR:$lo, GPR:$n),
          (OR (SLL $hi, $n), (SRL $lo, (SUB (LI 32), $n)))>;
def : Pat<(fshr GPR:$hi, GPR:$lo, GPR:$n),
          (OR (SLL $hi, (SUB (LI 32), $n)), (SRL $lo, $n))>;
