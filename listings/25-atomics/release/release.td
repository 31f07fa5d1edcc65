include "toy15.td"

def SW_RL : Inst<(outs), (ins GPR:$value, mem:$at),
                 [(atomic_store_32 GPR:$value, addr:$at)]>;
