include "toy15.td"

def FENCE     : Inst<(outs), (ins), [(atomic_fence (i32 timm), (i32 timm))]>;
def FENCE_ACQ : Inst<(outs), (ins), [(atomic_fence (i32 4), (i32 timm))]>;
