include "toy-base.td"

def NOP : Inst<(outs)>;
