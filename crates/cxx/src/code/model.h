// The part of LLVM's API that can be said in terms of the rest, which is modelled in Rust.
// It is read as a header of every backend. Only the names, and the numbers of enums, are LLVM's.

namespace ISD {
enum LoadExtType { NON_EXTLOAD, EXTLOAD, SEXTLOAD, ZEXTLOAD };
enum MemIndexedMode { UNINDEXED, PRE_INC, PRE_DEC, POST_INC, POST_DEC };

// The bits of a condition code, from the lowest: equal, greater, less, unordered, integer.
int getSetCCSwappedOperands(int Code) { return (Code & ~6) | (Code & 2) << 1 | (Code & 4) >> 1; }
int getSetCCInverse(int Code, EVT Type) { return Code ^ (Type.isInteger() || Code > 15 ? 7 : 15); }
bool isIntEqualitySetCC(int Code) { return Code == ISD::SETEQ || Code == ISD::SETNE; }
bool isSignedIntSetCC(int Code) { return Code >= ISD::SETGT && Code <= ISD::SETLE; }
bool isUnsignedIntSetCC(int Code) { return Code >= ISD::SETUGT && Code <= ISD::SETULE; }

bool isExtOpcode(unsigned Opcode) {
  return is_contained({ISD::ANY_EXTEND, ISD::SIGN_EXTEND, ISD::ZERO_EXTEND}, Opcode);
}
bool isBitwiseLogicOp(unsigned Opcode) { return is_contained({ISD::AND, ISD::OR, ISD::XOR}, Opcode); }

bool loadsWith(SDNode *N, int Kind) { return isa<LoadSDNode>(N) && N->getExtensionType() == Kind; }
bool isNON_EXTLoad(SDNode *N) { return loadsWith(N, NON_EXTLOAD); }
bool isEXTLoad(SDNode *N) { return loadsWith(N, EXTLOAD); }
bool isSEXTLoad(SDNode *N) { return loadsWith(N, SEXTLOAD); }
bool isZEXTLoad(SDNode *N) { return loadsWith(N, ZEXTLOAD); }
bool isUNINDEXEDLoad(SDNode *N) { return isa<LoadSDNode>(N) && N->isUnindexed(); }
bool isUNINDEXEDStore(SDNode *N) { return isa<StoreSDNode>(N) && N->isUnindexed(); }
bool isNormalLoad(SDNode *N) { return isNON_EXTLoad(N) && N->isUnindexed(); }
bool isNormalStore(SDNode *N) { return isUNINDEXEDStore(N) && !N->isTruncatingStore(); }

bool isBuildVectorOfConstantSDNodes(SDNode *N) {
  return isa<BuildVectorSDNode>(N) &&
         all_of(N->ops(), [](SDValue Lane) { return Lane.isUndef() || isa<ConstantSDNode>(Lane); });
}

bool isConstantSplatVector(SDNode *N, APInt &Lane) {
  SDValue Scalar = splatted(N, true);
  if (!isa_and_nonnull<ConstantSDNode, ConstantFPSDNode>(Scalar))
    return false;
  Lane = constantBits(Scalar).trunc(N->getValueType(0).getScalarSizeInBits());
  return true;
}
} // namespace ISD

// Integers

uint64_t UINT64_C(uint64_t N) { return N; }
int64_t INT64_C(int64_t N) { return N; }
uint32_t UINT32_C(uint32_t N) { return N; }
uint32_t Lo_32(uint64_t N) { return N; }
uint32_t Hi_32(uint64_t N) { return N >> 32; }
uint64_t Make_64(uint64_t High, uint32_t Low) { return High << 32 | Low; }
uint64_t maxUIntN(unsigned Width) { return maskTrailingOnes<uint64_t>(Width); }
int64_t maxIntN(unsigned Width) { return maxUIntN(Width) / 2; }
int64_t minIntN(unsigned Width) { return ~maxIntN(Width); }
unsigned Log2_32_Ceil(uint32_t N) { return bit_width(N - 1); }
unsigned Log2_64_Ceil(uint64_t N) { return bit_width(N - 1); }
uint64_t NextPowerOf2(uint64_t N) { return N ? bit_floor(N) * 2 : 1; }
uint64_t PowerOf2Ceil(uint64_t N) { return N ? bit_ceil(N) : 0; }
uint64_t divideCeil(uint64_t N, uint64_t By) { return N / By + (N % By > 0); }
uint64_t alignTo(uint64_t N, uint64_t Unit) { return divideCeil(N, Unit) * Unit; }
uint64_t alignDown(uint64_t N, uint64_t Unit) { return N - N % Unit; }
bool isAligned(uint64_t Unit, uint64_t N) { return N % Unit == 0; }
uint64_t MinAlign(uint64_t A, uint64_t B) { return A | B ? 1ULL << countr_zero(A | B) : 0; }
uint64_t commonAlignment(uint64_t A, uint64_t Offset) { return MinAlign(A, Offset); }

// Classes of floating-point number

enum FPClassTest {
  fcNone, fcSNan = 1, fcQNan = 2, fcNegInf = 4, fcNegNormal = 8, fcNegSubnormal = 16,
  fcNegZero = 32, fcPosZero = 64, fcPosSubnormal = 128, fcPosNormal = 256, fcPosInf = 512
};

// Memory

enum class AtomicOrdering {
  NotAtomic, Unordered, Monotonic, Acquire = 4, Release, AcquireRelease, SequentiallyConsistent
};
bool isStrongerThanUnordered(int Order) { return Order > AtomicOrdering::Unordered; }
bool isStrongerThanMonotonic(int Order) { return Order > AtomicOrdering::Monotonic; }
bool isReleaseOrStronger(int Order) { return Order >= AtomicOrdering::Release; }
bool isAcquireOrStronger(int Order) {
  return isStrongerThanMonotonic(Order) && Order != AtomicOrdering::Release;
}

// Constants and splats

bool isNullConstant(SDValue V) { return isa<ConstantSDNode>(V) && V->isZero(); }
bool isOneConstant(SDValue V) { return isa<ConstantSDNode>(V) && V->isOne(); }
bool isAllOnesConstant(SDValue V) { return isa<ConstantSDNode>(V) && V->isAllOnes(); }
bool isMinSignedConstant(SDValue V) { return isa<ConstantSDNode>(V) && V->isMinSignedValue(); }
bool isNullFPConstant(SDValue V) { return isa<ConstantFPSDNode>(V) && V->isPosZero(); }
bool isNullConstantOrUndef(SDValue V) { return V.isUndef() || isNullConstant(V); }
bool isIntOrFPConstant(SDValue V) { return isa<ConstantSDNode, ConstantFPSDNode>(V); }

APInt constantBits(SDValue V) {
  return isa<ConstantSDNode>(V) ? V->getAPIntValue() : V->bitcastToAPInt();
}

SDValue peekThroughBitcasts(SDValue V) {
  return V.getOpcode() == ISD::BITCAST ? peekThroughBitcasts(V.getOperand(0)) : V;
}

// The value in every lane that has one, or nothing.
SDValue splatted(SDNode *N, bool AllowUndefs) {
  if (N->getOpcode() == ISD::SPLAT_VECTOR)
    return N->getOperand(0);
  SDValue Found;
  if (isa<BuildVectorSDNode>(N))
    for (SDValue Lane : N->ops()) {
      if (Lane.isUndef() ? !AllowUndefs : Found && Found != Lane)
        return SDValue();
      if (!Lane.isUndef())
        Found = Lane;
    }
  return Found;
}

SDNode *isConstOrConstSplat(SDValue V, bool AllowUndefs = false, bool AllowTruncation = false) {
  SDValue Scalar = V.getValueType().isVector() ? splatted(V.getNode(), AllowUndefs) : V;
  if (Scalar && !AllowTruncation && Scalar.getValueType() != V.getValueType().getScalarType())
    return nullptr;
  return dyn_cast_or_null<ConstantSDNode>(Scalar);
}

SDNode *isConstOrConstSplatFP(SDValue V, bool AllowUndefs = false) {
  SDValue Scalar = V.getValueType().isVector() ? splatted(V.getNode(), AllowUndefs) : V;
  return dyn_cast_or_null<ConstantFPSDNode>(Scalar);
}

bool isNullOrNullSplat(SDValue V, bool AllowUndefs = false) {
  SDNode *Lane = isConstOrConstSplat(V, AllowUndefs, true);
  return Lane && Lane->isZero();
}

bool isBitwiseNot(SDValue V, bool AllowUndefs = false) {
  if (V.getOpcode() != ISD::XOR)
    return false;
  SDValue Mask = peekThroughBitcasts(V.getOperand(1));
  SDNode *Lane = isConstOrConstSplat(Mask, AllowUndefs, true);
  return Lane && Lane->countr_one() >= Mask.getScalarValueSizeInBits();
}

// The methods of SDValue, and of SDNode and its subclasses.
class SDNode {
  auto getValueSizeInBits() { return getValueType().getSizeInBits(); }
  auto getValueSizeInBits(unsigned Result) { return getValueType(Result).getSizeInBits(); }
  uint64_t getScalarValueSizeInBits() { return getValueType().getScalarSizeInBits(); }
  bool isAnyAdd() { return getOpcode() == ISD::ADD || getOpcode() == ISD::PTRADD; }

  bool isOnlyUserOf(SDNode *Used) {
    return !Used->use_empty() && all_of(Used->users(), [&](SDNode *User) { return User == this; });
  }

  SDValue getSplatValue() { return splatted(this, true); }
  SDNode *getConstantSplatNode() { return dyn_cast_or_null<ConstantSDNode>(getSplatValue()); }
  SDNode *getConstantFPSplatNode() { return dyn_cast_or_null<ConstantFPSDNode>(getSplatValue()); }

  int getSplatIndex() {
    for (int Lane : getMask())
      if (Lane >= 0)
        return Lane;
    return 0;
  }

  bool isSplat() {
    int Chosen = getSplatIndex();
    return all_of(getMask(), [&](int Lane) { return Lane < 0 || Lane == Chosen; });
  }

  // Finds the shortest pattern, of a byte or more, that repeats through a constant vector.
  bool isConstantSplat(APInt &Pattern, APInt &Undefined, unsigned &Width, bool &HasUndefs,
                       unsigned MinWidth = 0, bool BigEndian = false) {
    unsigned LaneWidth = getValueType(0).getScalarSizeInBits(), Lanes = getNumOperands();
    if (MinWidth > LaneWidth * Lanes)
      return false;
    for (SDValue Lane : ops())
      if (!Lane.isUndef() && !isIntOrFPConstant(Lane))
        return false;
    HasUndefs = any_of(ops(), [](SDValue Lane) { return Lane.isUndef(); });

    // Whole lanes are folded first, since an APInt here holds no more than 128 bits.
    unsigned Period = Lanes;
    while (Period % 2 == 0 && Period * LaneWidth > 128)
      Period /= 2;
    Width = Period * LaneWidth;
    Pattern = APInt::getZero(Width);
    Undefined = APInt::getAllOnes(Width);
    for (unsigned I = 0; I < Lanes; ++I) {
      SDValue Lane = getOperand(BigEndian ? Lanes - 1 - I : I);
      if (Lane.isUndef())
        continue;
      unsigned At = I % Period * LaneWidth;
      APInt Place = APInt::getBitsSet(Width, At, At + LaneWidth);
      APInt Bits = constantBits(Lane).zextOrTrunc(Width).shl(At) & Place;
      if (!Undefined[At] && (Pattern & Place) != Bits)
        llvm_unreachable("the pattern is too long");
      Pattern |= Bits;
      Undefined &= ~Place;
    }

    while (Width > 8 && Width % 2 == 0 && Width / 2 >= MinWidth) {
      APInt Other = Pattern.rotl(Width / 2), OtherUndefined = Undefined.rotl(Width / 2);
      if ((Pattern ^ Other).intersects(~Undefined & ~OtherUndefined))
        break;
      Width /= 2;
      Pattern = (Pattern | Other).trunc(Width);
      Undefined = (Undefined & OtherUndefined).trunc(Width);
    }
    return true;
  }
};

// It keeps a value alive while the DAG changes, which here it never does.
struct HandleSDNode {
  SDValue Held;
  SDValue getValue() { return Held; }
};

class EVT {
  bool isFixedLengthVector() { return isVector() && !isScalableVector(); }
  bool isByteSized() { return leastBits() % 8 == 0; }
  uint64_t leastBits() { return getSizeInBits().getKnownMinValue(); }
  bool bitsEq(EVT Other) { return getSizeInBits() == Other.getSizeInBits(); }
  bool bitsLT(EVT Other) { return leastBits() < Other.leastBits(); }
  bool bitsGT(EVT Other) { return leastBits() > Other.leastBits(); }
  bool bitsLE(EVT Other) { return !bitsGT(Other); }
  bool bitsGE(EVT Other) { return !bitsLT(Other); }
};

struct KnownBits {
  APInt Zero, One;
  KnownBits() {}
  KnownBits(unsigned Width) : Zero(Width, 0), One(Width, 0) {}
  KnownBits(APInt Zeros, APInt Ones) : Zero(Zeros), One(Ones) {}
  static KnownBits makeConstant(APInt Value) { return KnownBits(~Value, Value); }

  unsigned getBitWidth() { return Zero.getBitWidth(); }
  bool isUnknown() { return !(Zero | One); }
  bool isConstant() { return (Zero | One).isAllOnes(); }
  bool isZero() { return Zero.isAllOnes(); }
  bool isNegative() { return One.isNegative(); }
  bool isNonNegative() { return Zero.isNegative(); }
  APInt getConstant() { return One; }
  APInt getMinValue() { return One; }
  APInt getMaxValue() { return ~Zero; }
  unsigned countMinLeadingZeros() { return Zero.countl_one(); }
  unsigned countMinTrailingZeros() { return Zero.countr_one(); }
  unsigned countMaxLeadingZeros() { return One.countl_zero(); }
  unsigned countMaxTrailingZeros() { return One.countr_zero(); }
  unsigned countMaxActiveBits() { return getMaxValue().getActiveBits(); }

  unsigned countMinSignBits() { return std::max(1u, std::max(Zero.countl_one(), One.countl_one())); }
  bool isNonZero() { return !One.isZero(); }
  bool isAllOnes() { return One.isAllOnes(); }

  void resetAll() { Zero.clearAllBits(); One.clearAllBits(); }
  void setAllZero() { Zero.setAllBits(); One.clearAllBits(); }
  void setAllOnes() { Zero.clearAllBits(); One.setAllBits(); }
  KnownBits anyextOrTrunc(unsigned Width) { return anyext(Width); }
  KnownBits zextOrTrunc(unsigned Width) { return Width > getBitWidth() ? zext(Width) : trunc(Width); }
  KnownBits sextOrTrunc(unsigned Width) { return Width > getBitWidth() ? sext(Width) : trunc(Width); }
  KnownBits trunc(unsigned Width) { return anyext(Width); }
  KnownBits anyext(unsigned Width) { return {Zero.zextOrTrunc(Width), One.zextOrTrunc(Width)}; }
  KnownBits zext(unsigned Width) { return {~getMaxValue().zext(Width), One.zext(Width)}; }
  KnownBits sext(unsigned Width) { return {Zero.sext(Width), One.sext(Width)}; }
  KnownBits intersectWith(KnownBits Other) { return {Zero & Other.Zero, One & Other.One}; }
  KnownBits unionWith(KnownBits Other) { return {Zero | Other.Zero, One | Other.One}; }
};

class SelectionDAG {
  static const unsigned MaxRecursionDepth = 6;

  bool isADDLike(SDValue V, bool NoWrap = false) {
    switch (V.getOpcode()) {
    case ISD::OR:
      return V->getFlags().hasDisjoint() || haveNoCommonBitsSet(V.getOperand(0), V.getOperand(1));
    case ISD::XOR:
      // Flipping the top bit is adding it, though the sum may wrap.
      return isMinSignedConstant(V.getOperand(1)) && !NoWrap;
    }
    return false;
  }

  bool isBaseWithConstantOffset(SDValue V) {
    switch (V.getOpcode()) {
    case ISD::ADD:
    case ISD::PTRADD:
      return isa<ConstantSDNode>(V.getOperand(1));
    case ISD::OR:
    case ISD::XOR:
      return isa<ConstantSDNode>(V.getOperand(1)) && isADDLike(V);
    }
    return false;
  }

  unsigned ComputeMaxSignificantBits(SDValue V, unsigned Depth = 0) {
    return V.getScalarValueSizeInBits() + 1 - ComputeNumSignBits(V, Depth);
  }

  SDValue getTargetExtractSubreg(int Index, SDLoc At, EVT Type, SDValue Whole) {
    SDValue Which = getTargetConstant(Index, At, MVT::i32);
    return SDValue(getMachineNode(TargetOpcode::EXTRACT_SUBREG, At, Type, Whole, Which), 0);
  }

  SDValue getTargetInsertSubreg(int Index, SDLoc At, EVT Type, SDValue Whole, SDValue Part) {
    SDValue Which = getTargetConstant(Index, At, MVT::i32);
    return SDValue(getMachineNode(TargetOpcode::INSERT_SUBREG, At, Type, Whole, Part, Which), 0);
  }
};

class SelectionDAGISel {
  bool IsProfitableToFold(SDValue V, SDNode *User, SDNode *Root) { return V.hasOneUse(); }

  // An `or` adds if the constant lies wholly in the bits that the slot's alignment leaves clear.
  bool isOrEquivalentToAdd(SDNode *N) {
    if (!isa<FrameIndexSDNode>(N->getOperand(0)) || !isa<ConstantSDNode>(N->getOperand(1)))
      return false;
    int Slot = cast<FrameIndexSDNode>(N->getOperand(0))->getIndex();
    return N->getConstantOperandVal(1) < MF->getFrameInfo().getObjectAlign(Slot).value();
  }
};

// The target machine

enum class CodeGenOptLevel { None, Less, Default, Aggressive };

// With no value, one that the function does not have.
struct Attribute {
  bool Valid = false;
  StringRef Value = "";
  Attribute() {}
  Attribute(StringRef Text) : Valid(true), Value(Text) {}
  bool isValid() { return Valid; }
  bool getValueAsBool() { return Value == "true"; }
  StringRef getValueAsString() { return Value; }
};

auto getEffectiveCodeModel(auto Given, auto Default) { return Given.value_or(Default); }

class CodeGenTargetMachineImpl {
  StringRef DataLayoutString, TargetCPU, TargetFS;
  auto RM;
  CodeGenTargetMachineImpl(auto Target, auto Layout, auto TT, StringRef CPU, StringRef FS,
                           auto Settings, auto Relocation, auto CodeModel, auto Level)
      : DataLayoutString(Layout), TargetCPU(CPU), TargetFS(FS), RM(Relocation) {}
};
