include "toy15.td"

def FLW : Inst<(outs FPR:$rd), (ins mem:$at), [(set FPR:$rd, (load addr:$at))]>;

def : Pat<(toy_hi tconstpool:$entry), (LUI tconstpool:$entry)>;
def : Pat<(toy_add_lo GPR:$base, tconstpool:$entry), (ADDI GPR:$base, tconstpool:$entry)>;
