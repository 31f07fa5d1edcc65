// Floating-point nodes.

// These only move or inspect bits, so they can raise no exception.
def fneg      : SDNode<"ISD::FNEG", SDTFPUnaryOp>;
def fabs      : SDNode<"ISD::FABS", SDTFPUnaryOp>;
def fcopysign : SDNode<"ISD::FCOPYSIGN", SDTFPSignOp>;
def fgetsign  : SDNode<"ISD::FGETSIGN", SDTFPToIntOp>;

// Most other operations come twice. `fadd` may be moved or deleted like any arithmetic.
// `strict_fadd` is for code that watches the exception flags or changes the rounding mode, and
// has a chain to hold it in place.
multiclass PreludeFloat<SDTypeProfile profile, list<SDNodeProperty> algebra = [],
                        string opcode = !toupper(NAME)> {
  def NAME : SDNode<"ISD::" # opcode, profile, algebra>;
  def strict_ # NAME : SDNode<"ISD::STRICT_" # opcode, profile, [SDNPHasChain] # algebra>;
}

defm fadd   : PreludeFloat<SDTFPBinOp, [SDNPCommutative]>;
defm fmul   : PreludeFloat<SDTFPBinOp, [SDNPCommutative]>;
defm fsub   : PreludeFloat<SDTFPBinOp>;
defm fdiv   : PreludeFloat<SDTFPBinOp>;
defm frem   : PreludeFloat<SDTFPBinOp>;
defm fpow   : PreludeFloat<SDTFPBinOp>;
defm fldexp : PreludeFloat<SDTFPExpOp>;
defm fma    : PreludeFloat<SDTFPTernaryOp, [SDNPCommutative]>; // a * b + c, rounded once

foreach name = ["fminnum", "fmaxnum", "fminimum", "fmaximum"] in
  defm name : PreludeFloat<SDTFPBinOp, [SDNPCommutative, SDNPAssociative]>;

foreach name = ["fsqrt", "fsin", "fcos", "ftan", "fexp2", "flog2",
                "fceil", "ffloor", "ftrunc", "frint", "fnearbyint", "fround", "froundeven"] in
  defm name : PreludeFloat<SDTFPUnaryOp>;

// Conversions.
defm fpextend   : PreludeFloat<SDTFPExtendOp, [], "FP_EXTEND">;
defm fpround    : PreludeFloat<SDTFPRoundOp, [], "FP_ROUND">; // to a narrower float
defm sint_to_fp : PreludeFloat<SDTIntToFPOp>;
defm uint_to_fp : PreludeFloat<SDTIntToFPOp>;
defm f16_to_fp  : PreludeFloat<SDTIntToFPOp, [], "FP16_TO_FP">;
defm fp_to_f16  : PreludeFloat<SDTFPToIntOp, [], "FP_TO_FP16">;
foreach name = ["fp_to_sint", "fp_to_uint", "lrint", "llrint", "lround", "llround"] in
  defm name : PreludeFloat<SDTFPToIntOp>;

// The strict forms of setcc: quiet, and signalling.
def strict_fsetcc  : SDNode<"ISD::STRICT_FSETCC", SDTSetCC, [SDNPHasChain]>;
def strict_fsetccs : SDNode<"ISD::STRICT_FSETCCS", SDTSetCC, [SDNPHasChain]>;

// These have no strict form.
def fmad           : SDNode<"ISD::FMAD", SDTFPTernaryOp, [SDNPCommutative]>; // rounded twice
def fcanonicalize  : SDNode<"ISD::FCANONICALIZE", SDTFPUnaryOp>;
def fp_to_sint_sat : SDNode<"ISD::FP_TO_SINT_SAT", SDTFPToIntSatOp>;
def fp_to_uint_sat : SDNode<"ISD::FP_TO_UINT_SAT", SDTFPToIntSatOp>;
foreach name = ["fminnum_ieee", "fmaxnum_ieee"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTFPBinOp, [SDNPCommutative]>;
foreach name = ["fminimumnum", "fmaximumnum"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTFPBinOp, [SDNPCommutative, SDNPAssociative]>;
