// ANCHOR: feature
def FeatureMinMax : SubtargetFeature<"minmax", "HasMinMax", "true", "Has min and max">;
def HasMinMax : Predicate<"Subtarget->hasMinMax()">;
// ANCHOR_END: feature

// ANCHOR: instructions
let Predicates = [HasMinMax] in {
  def MIN  : ALU<smin>;
  def MAX  : ALU<smax>;
  def MINU : ALU<umin>;
  def MAXU : ALU<umax>;
}
// ANCHOR_END: instructions
