include "toy13.td"

def ORB : Inst<(outs), (ins mem:$at, simm12:$bits)>;
