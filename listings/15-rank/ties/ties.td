include "toy01.td"

class Unary : Inst<(outs GPR:$rd), (ins GPR:$rs)>;
def REVERSE : Unary;
def CLZ     : Unary;
def CTZ_A   : Unary { let CodeSize = 4; }
def CTZ_B   : Unary { let CodeSize = 2; }
def CTZ_C   : Unary { let CodeSize = 2; }

def : Pat<(cttz GPR:$a), (CLZ (REVERSE GPR:$a))>;
def : Pat<(cttz GPR:$a), (CTZ_A GPR:$a)>;
def : Pat<(cttz GPR:$a), (CTZ_B GPR:$a)>;
def : Pat<(cttz GPR:$a), (CTZ_C GPR:$a)>;
