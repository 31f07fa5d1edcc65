include "toy15.td"

def : Pat<(sext_inreg GPR:$a, i8), (SRLI (SLLI GPR:$a, 24), 24)>;
def : Pat<(sext_inreg GPR:$a, i16), (SRLI (SLLI GPR:$a, 16), 16)>;
