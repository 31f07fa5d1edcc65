include "toy15.td"

def LW_AQ : Inst<(outs GPR:$rd), (ins mem:$at),
                 [(set GPR:$rd, (atomic_load_nonext_32 addr:$at))]>;
def SW_RL : Inst<(outs), (ins GPR:$value, mem:$at),
                 [(atomic_store_32 GPR:$value, addr:$at)]>;

def INCM : Inst<(outs), (ins mem:$at)>;
