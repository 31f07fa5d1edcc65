include "toy08.td"

def : Pat<(fshl GPR:$hi, GPR:$lo, GPR:$n),
          (OR (SLL $hi, $n),
              (SRL (SRL $lo, (LI 1)), (XOR $n, (LI 31))))>;
def : Pat<(fshr GPR:$hi, GPR:$lo, GPR:$n),
          (OR (SLL (SLL $hi, (LI 1)), (XOR $n, (LI 31))),
              (SRL $lo, $n))>;
