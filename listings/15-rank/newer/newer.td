include "toy15.td"

def FeatureFastMul : SubtargetFeature<"fast-mul", "HasFastMul", "true", "Fast multiply">;
def HasFastMul : Predicate<"Subtarget->hasFastMul()">;

def MUL_FAST : ALU<mul>, Requires<[HasFastMul]>;
