include "toy08.td"

def : Pat<(abs GPR:$a),
          (SUB (XOR $a, (SRL $a, (LI 31))), (SRL $a, (LI 31)))>;
