// Variants of a machine: features, the conditions that test them, and hardware modes.

// `-mattr=+n` sets the subtarget's field `f` to `v`, and turns on the features in `i` too.
class SubtargetFeature<string n, string f, string v, string d, list<SubtargetFeature> i = []> {
  string Name = n;
  string Desc = d;
  string FieldName = f;
  string Value = v;
  list<SubtargetFeature> Implies = i;
}

// A C++ condition on the subtarget or the function. It cannot see the nodes being matched.
class Predicate<string cond> {
  string CondString = cond;
  bit RecomputePerFunction = false;

  // Set by AssemblerPredicate.
  bit AssemblerMatcherPredicate = false;
  dag AssemblerCondDag;
  string PredicateName = "";
}

// Mix this into an instruction or a pattern, and it applies only when all of `preds` hold.
class Requires<list<Predicate> preds> {
  list<Predicate> Predicates = preds;
}

// The same condition for the assembler, which needs it as a dag of features.
def all_of;
def any_of;
class AssemblerPredicate<dag cond, string name = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = cond;
  string PredicateName = name;
}

// A hardware mode lets one description serve, say, a 32-bit and a 64-bit machine. A pattern
// whose types depend on the mode is copied for each, with the mode's predicates added.
class HwMode<string FS, list<Predicate> Ps> {
  string Features = FS;
  list<Predicate> Predicates = Ps;
}

// The mode that holds when no other does.
def DefaultMode : HwMode<"", []>;

// A table from modes to things. Each subclass adds the things, as `Objects`.
class HwModeSelect<list<HwMode> Ms, int ObjectsLength> {
  list<HwMode> Modes = Ms;
  assert !eq(!size(Modes), ObjectsLength), "give exactly one entry for each mode";
}

// A type that depends on the mode. It may stand wherever a type may.
class ValueTypeByHwMode<list<HwMode> Ms, list<ValueType> Ts>
    : HwModeSelect<Ms, !size(Ts)>, ValueType<0, 0> {
  list<ValueType> Objects = Ts;
}

class PtrValueTypeByHwMode<ValueTypeByHwMode scalar, int addrspace>
    : HwModeSelect<scalar.Modes, !size(scalar.Objects)>, PtrValueType<ValueType<0, 0>, addrspace> {
  list<ValueType> Objects = scalar.Objects;
}
