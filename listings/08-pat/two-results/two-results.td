include "toy08.td"

def FLUSH : Inst<(outs), (ins)>;
def HALT  : Inst<(outs), (ins)>;

def : Pattern<(trap), [(FLUSH), (HALT)]>;
