// The pattern language: its classes here, and its stock of nodes and fragments in the files
// included along the way.

include "llvm/Target/Prelude/Profiles.td"

// ---- Nodes ----

// Gives patterns a name for one kind of DAG node. `opcode` is the C++ enumerator, and `sdclass`
// the C++ class that a transform sees the node as.
class SDNode<string opcode, SDTypeProfile typeprof, list<SDNodeProperty> props = [],
             string sdclass = "SDNode"> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = typeprof;
  let Properties = props;
  string SDClass = sdclass;
  bit IsStrictFP = false;
  bits<32> TSFlags = 0;
}

// Empty records that the pattern reader recognises by name.
def set;      // (set GPR:$d, X): the output $d of this instruction is the value X
def node;     // node:$x: a parameter of a fragment, for which anything may be passed
def srcvalue; // matches any operand, and ignores it
def implicit; // no longer means anything: list the register in Defs

include "llvm/Target/Prelude/Nodes.td"
include "llvm/Target/Prelude/FloatNodes.td"

// ---- Patterns ----

// Where the DAG has `patternToMatch`, put the result. The list must have exactly one entry.
class Pattern<dag patternToMatch, list<dag> resultInstrs> {
  dag PatternToMatch = patternToMatch;
  list<dag> ResultInstrs = resultInstrs;
  int AddedComplexity = 0;
  list<Predicate> Predicates = [];
  bit GISelShouldIgnore = false;
}
class Pat<dag pattern, dag result> : Pattern<pattern, [result]>;

// ---- Ways out to C++ ----

// Turns the matched node `N` into the operand that the instruction wants.
class SDNodeXForm<SDNode opc, code xformFunction> {
  SDNode Opcode = opc;
  code XFormFunction = xformFunction;
}
def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

// The function `fn` looks at one value of type `ty`, and either refuses it or returns `numops`
// operands. `roots` matters only when this is the whole pattern.
class ComplexPattern<ValueType ty, int numops, string fn, list<SDNode> roots = [],
                     list<SDNodeProperty> props = [], int complexity = -1> {
  string SelectFunc = fn;
  ValueType Ty = ty;
  int NumOperands = numops;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = props;
  int Complexity = complexity; // -1 counts three for each operand

  // Extra arguments for the function: the root of the match, and the user of the value.
  bit WantsRoot = false;
  bit WantsParent = false;
}

// ---- Fragments ----

// A named piece of pattern. Each use is replaced by each of `frags` in turn, with the arguments
// in place of the parameters in `ops`. The root of what is pasted must also pass `pred`, and the
// tests that the fields below ask for.
class PatFrags<dag ops, list<dag> frags, code pred = [{}], SDNodeXForm xform = NOOP_SDNodeXForm>
    : SDPatternOperator {
  dag Operands = ops;
  list<dag> Fragments = frags;
  SDNodeXForm OperandTransform = xform;

  // Tests written in C++: on the node `N`, on the constant `Imm`, or on the generic `MI`.
  code PredicateCode = pred;
  code ImmediateCode = [{}];
  code GISelPredicateCode = [{}];
  bit PredicateCodeUsesOperands = false;

  // Ready-made tests, which both selectors understand. `?` means "do not test".
  bit HasOneUse = ?;
  bit HasNoUse = ?;

  // A test on memory needs one of these three, to say what kind of node it is looking at.
  bit IsLoad = ?;
  bit IsStore = ?;
  bit IsAtomic = ?;

  ValueType MemoryVT = ?;
  ValueType ScalarMemoryVT = ?;
  list<int> AddressSpaces = ?;
  int MinAlignment = ?;
  bit IsUnindexed = ?;
  bit IsTruncStore = ?;
  bit IsNonExtLoad = ?;
  bit IsAnyExtLoad = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
  bit IsAtomicOrderingMonotonic = ?;
  bit IsAtomicOrderingAcquire = ?;
  bit IsAtomicOrderingRelease = ?;
  bit IsAtomicOrderingAcquireRelease = ?;
  bit IsAtomicOrderingSequentiallyConsistent = ?;
  bit IsAtomicOrderingAcquireOrStronger = ?;
  bit IsAtomicOrderingReleaseOrStronger = ?;
}

// A fragment with one body.
class PatFrag<dag ops, dag frag, code pred = [{}], SDNodeXForm xform = NOOP_SDNodeXForm>
    : PatFrags<ops, [frag], pred, xform>;

// A fragment for the result side, whose body is made of instructions.
class OutPatFrag<dag ops, dag frag> : PatFrag<ops, frag>;

// A fragment with no parameters.
class PatLeaf<dag frag, code pred = [{}], SDNodeXForm xform = NOOP_SDNodeXForm>
    : PatFrag<(ops), frag, pred, xform> {
  code GISelLeafPredicateCode = ?;
}

// A constant whose value, the int64_t `Imm`, passes `pred`. With the arguments filled in, the
// body (vt ImmNode) reads (i32 imm): a constant, cast to a type.
class ImmLeaf<ValueType vt, code pred, SDNodeXForm xform = NOOP_SDNodeXForm, SDNode ImmNode = imm>
    : PatFrag<(ops), (vt ImmNode), [{}], xform> {
  let ImmediateCode = pred;
  bit IsAPInt = false;
  bit IsAPFloat = false;
  bit FastIselShouldIgnore = false;
}

// The same for a TargetConstant.
class TImmLeaf<ValueType vt, code pred, SDNodeXForm xform = NOOP_SDNodeXForm, SDNode ImmNode = timm>
    : ImmLeaf<vt, pred, xform, ImmNode>;

let FastIselShouldIgnore = true in {
  // The same with `Imm` as an APInt.
  let IsAPInt = true in
  class IntImmLeaf<ValueType vt, code pred, SDNodeXForm xform = NOOP_SDNodeXForm>
      : ImmLeaf<vt, pred, xform>;

  // The same for a float, with `Imm` as an APFloat.
  let IsAPFloat = true in
  class FPImmLeaf<ValueType vt, code pred, SDNodeXForm xform = NOOP_SDNodeXForm>
      : ImmLeaf<vt, pred, xform, fpimm>;
}

// An operator that discards the pattern in which it appears.
def null_frag : SDPatternOperator;

// Vectors of all ones and of all zeros, however they were built.
def immAllOnesV : SDPatternOperator;
def immAllZerosV : SDPatternOperator;

include "llvm/Target/Prelude/Fragments.td"
include "llvm/Target/Prelude/Memory.td"
