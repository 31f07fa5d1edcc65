// Type profiles: how many results and operands a node has, and how their types relate.
//
// A constraint names a position. Results are numbered first, from 0, and operands follow. Chains
// and glue are not counted.

class SDTypeConstraint<int opnum> { int OperandNum = opnum; }

// ---- Constraints on one position ----

class SDTCisInt<int OpNum>   : SDTypeConstraint<OpNum>; // an integer, or a vector of them
class SDTCisFP<int OpNum>    : SDTypeConstraint<OpNum>; // a float, or a vector of them
class SDTCisVec<int OpNum>   : SDTypeConstraint<OpNum>; // a vector
class SDTCisPtrTy<int OpNum> : SDTypeConstraint<OpNum>; // iPTR

// Exactly this type; a vector with this type of element.
class SDTCisVT<int OpNum, ValueType vt> : SDTypeConstraint<OpNum> { ValueType VT = vt; }
class SDTCVecEltisVT<int OpNum, ValueType vt> : SDTypeConstraint<OpNum> { ValueType VT = vt; }

// ---- Constraints between two positions ----

// The same type; the same number of bits; the same number of lanes.
class SDTCisSameAs<int OpNum, int OtherOp> : SDTypeConstraint<OpNum> {
  int OtherOperandNum = OtherOp;
}
class SDTCisSameSizeAs<int OpNum, int OtherOp> : SDTypeConstraint<OpNum> {
  int OtherOperandNum = OtherOp;
}
class SDTCisSameNumEltsAs<int OpNum, int OtherOp> : SDTypeConstraint<OpNum> {
  int OtherOperandNum = OtherOp;
}

// The first is narrower than the second.
class SDTCisOpSmallerThanOp<int SmallOp, int BigOp> : SDTypeConstraint<SmallOp> {
  int BigOperandNum = BigOp;
}

// The first is not a value but the name of a type, which is narrower than the second.
class SDTCisVTSmallerThanOp<int OpNum, int OtherOp> : SDTypeConstraint<OpNum> {
  int OtherOperandNum = OtherOp;
}

// The first is one lane of the second; a shorter vector of the same lanes.
class SDTCisEltOfVec<int ThisOp, int OtherOp> : SDTypeConstraint<ThisOp> {
  int OtherOpNum = OtherOp;
}
class SDTCisSubVecOfVec<int ThisOp, int OtherOp> : SDTypeConstraint<ThisOp> {
  int OtherOpNum = OtherOp;
}

// ---- Profiles ----

// With `numoperands` at -1, a pattern may give any number of operands.
class SDTypeProfile<int numresults, int numoperands, list<SDTypeConstraint> constraints> {
  int NumResults = numresults;
  int NumOperands = numoperands;
  list<SDTypeConstraint> Constraints = constraints;
}

// For the nodes that open and close a call, which each backend declares for itself.
class SDCallSeqStart<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;
class SDCallSeqEnd<list<SDTypeConstraint> constraints> : SDTypeProfile<0, 2, constraints>;

// No operands.
def SDTNone    : SDTypeProfile<0, 0, []>;
def SDTUNDEF   : SDTypeProfile<1, 0, []>;
def SDTIntLeaf : SDTypeProfile<1, 0, [SDTCisInt<0>]>;
def SDTFPLeaf  : SDTypeProfile<1, 0, [SDTCisFP<0>]>;
def SDTPtrLeaf : SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>;
def SDTOther   : SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>;

// One type throughout.
def SDTFreeze      : SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>;
def SDTIntUnaryOp  : SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>, SDTCisInt<0>]>;
def SDTFPUnaryOp   : SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>, SDTCisFP<0>]>;
def SDTIntBinOp    : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisInt<0>]>;
def SDTFPBinOp     : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisFP<0>]>;
def SDTFPTernaryOp : SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>,
                                          SDTCisSameAs<0, 3>, SDTCisFP<0>]>;
def SDTIntBinHiLoOp : SDTypeProfile<2, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>,
                                           SDTCisSameAs<0, 3>, SDTCisInt<0>]>;

// The last operand has a type of its own, which a pattern may have to state.
def SDTIntShiftOp  : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisInt<2>]>;
def SDTPtrAddOp    : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<2>, SDTCisPtrTy<1>]>;
def SDTFPSignOp    : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisFP<0>, SDTCisFP<2>]>;
def SDTFPExpOp     : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisFP<0>, SDTCisInt<2>]>;
def SDTIntShiftDOp : SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisInt<0>,
                                          SDTCisInt<3>]>;
def SDTIntScaledBinOp : SDTypeProfile<1, 3, SDTIntShiftDOp.Constraints>;
def SDTIntShiftPairOp : SDTypeProfile<2, 3, [SDTCisInt<0>, SDTCisSameAs<1, 0>, SDTCisSameAs<2, 0>,
                                             SDTCisSameAs<3, 0>, SDTCisInt<4>]>;
def SDTUBSANTrap   : SDTypeProfile<0, 1, []>;
def SDTIntBitCountUnaryOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>]>;

// Conversions.
def SDTUnaryOp     : SDTypeProfile<1, 1, []>;
def SDTIntToFPOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisInt<1>, SDTCisSameNumEltsAs<0, 1>]>;
def SDTFPToIntOp   : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>, SDTCisSameNumEltsAs<0, 1>]>;
def SDTIntExtendOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>,
                                          SDTCisSameNumEltsAs<0, 1>]>;
def SDTIntTruncOp  : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>,
                                          SDTCisSameNumEltsAs<0, 1>]>;
def SDTFPExtendOp  : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>,
                                          SDTCisSameNumEltsAs<0, 1>]>;
def SDTFPRoundOp   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>,
                                          SDTCisSameNumEltsAs<0, 1>]>;
def SDTExtInreg    : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisVT<2, OtherVT>,
                                          SDTCisVTSmallerThanOp<2, 1>]>;
def SDTExtInvec    : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisVec<0>, SDTCisInt<1>, SDTCisVec<1>,
                                          SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPToIntSatOp : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisFP<1>, SDTCisSameNumEltsAs<0, 1>,
                                           SDTCisVT<2, OtherVT>]>;
def SDT_assert     : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<1, 0>]>;

// Comparing, choosing and branching. Condition codes and blocks have the type OtherVT.
def SDTSetCC    : SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>;
def SDTSelect   : SDTypeProfile<1, 3, [SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<2, 3>]>;
def SDTSelectCC : SDTypeProfile<1, 5, [SDTCisSameAs<1, 2>, SDTCisSameAs<3, 4>, SDTCisSameAs<0, 3>,
                                       SDTCisVT<5, OtherVT>]>;
def SDTVSelect  : SDTypeProfile<1, 3, [SDTCisVec<0>, SDTCisInt<1>, SDTCisSameAs<0, 2>,
                                       SDTCisSameAs<2, 3>, SDTCisSameNumEltsAs<0, 1>]>;
def SDTBr       : SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>;
def SDTBrind    : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
def SDTBrcond   : SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>;
def SDTBrCC     : SDTypeProfile<0, 4, [SDTCisVT<0, OtherVT>, SDTCisSameAs<1, 2>,
                                       SDTCisVT<3, OtherVT>]>;

// Memory. A plain load or store says nothing about the type of the value.
def SDTLoad        : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTStore       : SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>;
def SDTIStore      : SDTypeProfile<1, 3, [SDTCisSameAs<0, 2>, SDTCisPtrTy<0>, SDTCisPtrTy<3>]>;
def SDTPrefetch    : SDTypeProfile<0, 4, [SDTCisPtrTy<0>, SDTCisSameAs<1, 2>, SDTCisSameAs<1, 3>,
                                          SDTCisInt<1>]>;
def SDTAtomicLoad  : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTAtomicStore : SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisPtrTy<1>]>;
def SDTAtomicFence : SDTypeProfile<0, 2, [SDTCisSameAs<0, 1>, SDTCisPtrTy<0>]>;
def SDTAtomic2     : SDTypeProfile<1, 2, [SDTCisSameAs<0, 2>, SDTCisInt<0>, SDTCisPtrTy<1>]>;
def SDTFPAtomic2   : SDTypeProfile<1, 2, [SDTCisSameAs<0, 2>, SDTCisFP<0>, SDTCisPtrTy<1>]>;
def SDTAtomic3     : SDTypeProfile<1, 3, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>, SDTCisInt<0>,
                                          SDTCisPtrTy<1>]>;
def SDTMaskedLoad  : SDTypeProfile<1, 4, [SDTCisVec<0>, SDTCisPtrTy<1>, SDTCisPtrTy<2>,
                                          SDTCisVec<3>, SDTCisSameAs<0, 4>,
                                          SDTCisSameNumEltsAs<0, 3>]>;
def SDTMaskedStore : SDTypeProfile<0, 4, [SDTCisVec<0>, SDTCisPtrTy<1>, SDTCisPtrTy<2>,
                                          SDTCisVec<3>, SDTCisSameNumEltsAs<0, 3>]>;
def SDTMaskedGather  : SDTypeProfile<1, 4, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisVec<2>,
                                            SDTCisPtrTy<3>, SDTCisVec<4>,
                                            SDTCisSameNumEltsAs<0, 2>, SDTCisSameNumEltsAs<0, 4>]>;
def SDTMaskedScatter : SDTypeProfile<0, 4, [SDTCisVec<0>, SDTCisVec<1>, SDTCisPtrTy<2>,
                                            SDTCisVec<3>, SDTCisSameNumEltsAs<0, 1>,
                                            SDTCisSameNumEltsAs<0, 3>]>;

// Vectors.
def SDTVecExtract    : SDTypeProfile<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisPtrTy<2>]>;
def SDTVecInsert     : SDTypeProfile<1, 3, [SDTCisEltOfVec<2, 1>, SDTCisSameAs<0, 1>,
                                            SDTCisPtrTy<3>]>;
def SDTSubVecExtract : SDTypeProfile<1, 2, [SDTCisSubVecOfVec<0, 1>, SDTCisInt<2>]>;
def SDTSubVecInsert  : SDTypeProfile<1, 3, [SDTCisSubVecOfVec<2, 1>, SDTCisSameAs<0, 1>,
                                            SDTCisInt<3>]>;
def SDTVecShuffle    : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<1, 2>]>;
def SDTVecSlice      : SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<1, 2>, SDTCisInt<3>]>;
def SDTVecReverse    : SDTypeProfile<1, 1, [SDTCisVec<0>, SDTCisSameAs<0, 1>]>;
def SDTVecReduce     : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisVec<1>]>;
def SDTFPVecReduce   : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisVec<1>]>;
