include "toy-base.td"

def DRAIN : Inst<(outs), (ins)>;
def HALT : Inst<(outs), (ins)>;

def : Pattern<(trap), [(DRAIN), (HALT)]>;
