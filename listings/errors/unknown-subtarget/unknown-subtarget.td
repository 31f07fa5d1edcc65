include "toy-base.td"

def FeatureDiv : SubtargetFeature<"div", "HasDiv", "true", "Has a divider">;
def HasDiv : Predicate<"Subtarget->hasDiv()">;

def DIV : Inst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
               [(set GPR:$rd, (sdiv GPR:$rs1, GPR:$rs2))]>, Requires<[HasDiv]>;
