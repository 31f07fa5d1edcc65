// What GlobalISel needs in order to use patterns that were written for the SelectionDAG.

// ---- Registers and types ----

// Where a value lives before it has a register class: say, the integer or the float registers.
class RegisterBank<string name, list<RegisterClass> classes> {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
}

// GlobalISel's types give only sizes: s32 is any scalar of 32 bits.
class LLT;
foreach name = ["s32", "s64", "v2s32", "v4s16", "v8s8"] in
  def name : LLT;

// ---- Twins for C++ that only works on a DAG ----
//
// A pattern that uses a ComplexPattern or an SDNodeXForm is skipped, unless one record derives
// from both classes of a pair.

class GIComplexOperandMatcher<LLT type, string matcherfn> {
  string MatcherFn = matcherfn;
  LLT Type = type;
}
class GIComplexPatternEquiv<ComplexPattern seldag> { ComplexPattern SelDAGEquivalent = seldag; }

class GICustomOperandRenderer<string rendererfn> { string RendererFn = rendererfn; }
class GISDNodeXFormEquiv<SDNodeXForm seldag> { SDNodeXForm SelDAGEquivalent = seldag; }

// Mixed into a pattern or a fragment, to make it look through copies.
class GISelFlags { bit GIIgnoreCopies = ?; }

// ---- The dictionary from nodes to generic instructions ----

// Where a pattern says `node`, match `i`. A pattern with a node that has no entry is skipped.
class GINodeEquiv<Instruction i, SDNode node> {
  SDNode Node = node;
  Instruction I = i;

  // One node may be several instructions, depending on what the pattern asks of it.
  Instruction IfFloatingPoint = ?;
  Instruction IfSignExtend = ?;
  Instruction IfZeroExtend = ?;
  Instruction IfConvergent = ?;

  // One instruction may be several nodes, depending on whether the access is atomic.
  bit CheckMMOIsAtomic = false;
  bit CheckMMOIsNonAtomic = false;
}

// Most have the same name: add is G_ADD.
foreach op = [add, sub, mul, sdiv, udiv, srem, urem, sdivrem, udivrem, and, or, xor, abs,
              smin, smax, umin, umax, saddsat, uaddsat, ssubsat, usubsat, sshlsat, ushlsat,
              smulfix, umulfix, smulfixsat, umulfixsat, ubsantrap,
              shl, rotl, rotr, fshl, fshr, bswap, bitreverse,
              ctpop, ctlz, cttz, ctlz_zero_undef, cttz_zero_undef,
              sext, zext, anyext, trunc, sext_inreg, select, br, brcond,
              fadd, fsub, fmul, fdiv, frem, fma, fmad, fpow, fldexp, fneg, fabs, fcopysign, fsqrt,
              fsin, fcos, ftan, fexp2, flog2, fceil, ffloor, frint, fnearbyint, lround, llround,
              fcanonicalize, fminnum, fmaxnum, fminimum, fmaximum, fminnum_ieee, fmaxnum_ieee,
              fminimumnum, fmaximumnum, strict_fadd, strict_fsub, strict_fmul, strict_fdiv,
              strict_frem, strict_fma, strict_fsqrt, strict_fldexp,
              build_vector, splat_vector, concat_vectors, extract_subvector,
              vecreduce_add, vecreduce_smin, vecreduce_smax, vecreduce_umin, vecreduce_umax,
              vecreduce_fadd, vecreduce_fmin, vecreduce_fmax, vecreduce_fminimum,
              vecreduce_fmaximum, prefetch, trap, debugtrap, readcyclecounter, readsteadycounter] in
  def : GINodeEquiv<!cast<Instruction>("G_" # !toupper(!cast<string>(op))), op>;

foreach op = ["add", "sub", "and", "or", "xor", "nand", "min", "max", "umin", "umax",
              "fadd", "fsub", "fmin", "fmax"] in
  def : GINodeEquiv<!cast<Instruction>("G_ATOMICRMW_" # !toupper(op)),
                    !cast<SDNode>("atomic_load_" # op)>;

// These go by another name.
foreach entry = [
    (imm G_CONSTANT), (fpimm G_FCONSTANT), (undef G_IMPLICIT_DEF),
    (frameindex G_FRAME_INDEX), (blockaddress G_BLOCK_ADDR), (ptradd G_PTR_ADD),
    (srl G_LSHR), (sra G_ASHR), (mulhs G_SMULH), (mulhu G_UMULH), (bitconvert G_BITCAST),
    (fpextend G_FPEXT), (fpround G_FPTRUNC), (fp_to_sint G_FPTOSI), (fp_to_uint G_FPTOUI),
    (sint_to_fp G_SITOFP), (uint_to_fp G_UITOFP), (ftrunc G_INTRINSIC_TRUNC),
    (fround G_INTRINSIC_ROUND), (froundeven G_INTRINSIC_ROUNDEVEN),
    (lrint G_INTRINSIC_LRINT), (llrint G_INTRINSIC_LLRINT), (vselect G_SELECT),
    (extractelt G_EXTRACT_VECTOR_ELT), (vector_insert G_INSERT_VECTOR_ELT),
    (atomic_swap G_ATOMICRMW_XCHG), (atomic_cmp_swap G_ATOMIC_CMPXCHG), (atomic_fence G_FENCE)] in
  def : GINodeEquiv<!getdagarg<Instruction>(entry, 0), !getdagop<SDNode>(entry)>;

// These are not one to one.
def : GINodeEquiv<G_ICMP, setcc> { let IfFloatingPoint = G_FCMP; }

let IfSignExtend = G_SEXTLOAD, IfZeroExtend = G_ZEXTLOAD in {
  def : GINodeEquiv<G_LOAD, ld> { let CheckMMOIsNonAtomic = true; }
  def : GINodeEquiv<G_LOAD, atomic_load> { let CheckMMOIsAtomic = true; }
}
def : GINodeEquiv<G_STORE, st> { let CheckMMOIsNonAtomic = true; }
def : GINodeEquiv<G_STORE, atomic_store> { let CheckMMOIsAtomic = true; }

def : GINodeEquiv<G_INTRINSIC, intrinsic_wo_chain> { let IfConvergent = G_INTRINSIC_CONVERGENT; }
foreach op = [intrinsic_w_chain, intrinsic_void] in
  def : GINodeEquiv<G_INTRINSIC_W_SIDE_EFFECTS, op> {
    let IfConvergent = G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS;
  }
