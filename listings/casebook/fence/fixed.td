include "toy01.td"

// One core has nothing to wait for. MEMBARRIER only stops the compiler from reordering.
def : Pat<(atomic_fence (timm), (timm)), (MEMBARRIER)>;
