include "toy-base.td"

let isPseudo = true, usesCustomInserter = true in
def DRAIN_HALT : Inst<(outs), (ins)>;

def : Pat<(trap), (DRAIN_HALT)>;
