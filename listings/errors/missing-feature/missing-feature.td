include "toy-base.td"

def FeatureCount : SubtargetFeature<"count", "HasCount", "true", "Counts bits">;
def HasCount : Predicate<"Subtarget->hasCount()">;

def CLZ : Inst<(outs GPR:$rd), (ins GPR:$rs1)>, Requires<[HasCount]>;

def : Pat<(ctlz GPR:$a), (CLZ GPR:$a)>;
