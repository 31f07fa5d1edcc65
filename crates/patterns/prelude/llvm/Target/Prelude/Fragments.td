// Stock fragments: words that look like nodes in a pattern, but that no DAG contains.

// ---- Operations that the DAG spells with a constant ----

def not  : PatFrag<(ops node:$in), (xor node:$in, -1)>;
def vnot : PatFrag<(ops node:$in), (xor node:$in, immAllOnesV)>;
def ineg : PatFrag<(ops node:$in), (sub 0, node:$in)>;

// ---- Comparisons: (setlt A, B) is (setcc A, B, SETLT), and so on for every code ----

foreach cc = [SETEQ, SETNE, SETLT, SETLE, SETGT, SETGE,
              SETUEQ, SETUNE, SETULT, SETULE, SETUGT, SETUGE,
              SETOEQ, SETONE, SETOLT, SETOLE, SETOGT, SETOGE, SETO, SETUO] in
  def !tolower(!cast<string>(cc))
      : PatFrag<(ops node:$lhs, node:$rhs), (setcc node:$lhs, node:$rhs, cc)>;

// ---- Nodes that carry a flag ----

// No bit is set in both operands, so this `or` is also an `add` and an `xor`.
let GISelPredicateCode = [{ return MI.getFlag(MachineInstr::Disjoint); }] in
def or_disjoint : PatFrag<(ops node:$lhs, node:$rhs), (or node:$lhs, node:$rhs),
                          [{ return N->getFlags().hasDisjoint(); }]>;

// The operand is not negative, so this `zext` is also a `sext`.
def zext_nneg : PatFrag<(ops node:$src), (zext node:$src), [{ return N->getFlags().hasNonNeg(); }]>;

// The operation may be fused with a neighbour.
foreach op = [fadd, fmul] in
  def op # _contract : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b),
                               [{ return N->getFlags().hasAllowContract(); }]>;

// ---- Either of two nodes ----

class PreludeEither<dag parameters, SDPatternOperator first, SDPatternOperator second>
    : PatFrags<parameters, [!setdagop(parameters, first), !setdagop(parameters, second)]>;

def zanyext   : PreludeEither<(ops node:$op), zext, anyext>;
def sext_like : PreludeEither<(ops node:$src), zext_nneg, sext>;
def xor_like  : PreludeEither<(ops node:$lhs, node:$rhs), xor, or_disjoint>;

// any_fadd is strict_fadd or fadd, and so on.
class PreludeAnyFloat<dag parameters, SDNode plain>
    : PreludeEither<parameters, !cast<SDNode>("strict_" # plain), plain>;

foreach op = [fsqrt, fsin, fcos, ftan, fexp2, flog2, fceil, ffloor, ftrunc, frint, fnearbyint,
              fround, froundeven, lrint, llrint, lround, llround, fpextend, fpround,
              sint_to_fp, uint_to_fp, fp_to_sint, fp_to_uint] in
  def any_ # op : PreludeAnyFloat<(ops node:$src), op>;
foreach op = [fadd, fsub, fmul, fdiv, frem, fpow, fldexp, fminnum, fmaxnum, fminimum, fmaximum] in
  def any_ # op : PreludeAnyFloat<(ops node:$lhs, node:$rhs), op>;
def any_fma : PreludeAnyFloat<(ops node:$src1, node:$src2, node:$src3), fma>;

def any_fsetcc  : PreludeEither<(ops node:$lhs, node:$rhs, node:$pred), strict_fsetcc, setcc>;
def any_fsetccs : PreludeEither<(ops node:$lhs, node:$rhs, node:$pred), strict_fsetccs, setcc>;
