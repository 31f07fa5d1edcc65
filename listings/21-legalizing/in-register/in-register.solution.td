include "toy15.td"

def : Pat<(sext_inreg GPR:$a, i8), (SRAI (SLLI GPR:$a, 24), 24)>;
def : Pat<(sext_inreg GPR:$a, i16), (SRAI (SLLI GPR:$a, 16), 16)>;
