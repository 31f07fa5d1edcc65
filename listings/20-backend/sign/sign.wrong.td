include "toy15.td"

def : Pat<(toy_selectcc GPR:$a, 0, SETLT, GPR:$yes, GPR:$no),
          (XOR (AND (XOR GPR:$yes, GPR:$no), (SRLI GPR:$a, 31)), GPR:$no)>;
