include "mini.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul)>;

def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>, Requires<[HasMul]>;

// ANCHOR: fix
def : Pat<(mul GPR:$a, GPR:$b), (MUL GPR:$a, GPR:$b)>, Requires<[HasMul]>;
// ANCHOR_END: fix
