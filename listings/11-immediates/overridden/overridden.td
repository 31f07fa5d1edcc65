include "toy11.td"

def FeatureRem : SubtargetFeature<"rem", "HasRem", "true", "Keeps the remainder">;
def HasRem : Predicate<"Subtarget->hasRem()">;

let Predicates = [HasDiv] in
def REM : ALU<srem>, Requires<[HasRem]>;
