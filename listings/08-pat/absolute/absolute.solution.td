include "toy08.td"

def : Pat<(abs GPR:$a),
          (SUB (XOR $a, (SRA $a, (LI 31))), (SRA $a, (LI 31)))>;
