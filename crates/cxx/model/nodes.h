// What can be asked of a node or of a type.

namespace ISD {
enum LoadExtType { NON_EXTLOAD, EXTLOAD, SEXTLOAD, ZEXTLOAD };
enum MemIndexedMode { UNINDEXED, PRE_INC, PRE_DEC, POST_INC, POST_DEC };
const int LAST_INDEXED_MODE = 5, LAST_LOADEXT_TYPE = 4;
enum MemIndexType { SIGNED_SCALED, UNSIGNED_SCALED };

// The bits of a condition code, from the lowest: equal, greater, less, unordered, integer.
int getSetCCSwappedOperands(int Code) { return (Code & ~6) | (Code & 2) << 1 | (Code & 4) >> 1; }
int getSetCCInverse(int Code, EVT Type) { return Code ^ (Type.isInteger() || Code > 15 ? 7 : 15); }
bool isTrueWhenEqual(int Code) { return Code & 1; }
unsigned getUnorderedFlavor(int Code) { return Code >> 3 & 3; }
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

bool isOneOrOneSplat(SDValue V, bool AllowUndefs = false) {
  SDNode *Lane = isConstOrConstSplat(V, AllowUndefs, true);
  return Lane && Lane->isOne();
}

bool isAllOnesOrAllOnesSplat(SDValue V, bool AllowUndefs = false) {
  SDValue Whole = peekThroughBitcasts(V);
  SDNode *Lane = isConstOrConstSplat(Whole, AllowUndefs);
  return Lane && Lane->isAllOnes();
}

SDValue peekThroughOneUseBitcasts(SDValue V) {
  bool Sees = V.getOpcode() == ISD::BITCAST && V.getOperand(0).hasOneUse();
  return Sees ? peekThroughOneUseBitcasts(V.getOperand(0)) : V;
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

  bool isOperandOf(SDNode *User) {
    return any_of(User->ops(), [&](SDValue Used) { return Used.getNode() == this; });
  }

  SDNode *getGluedNode() {
    unsigned Count = getNumOperands();
    return Count && getOperand(Count - 1).getValueType() == MVT::Glue ? getOperand(Count - 1).getNode() : nullptr;
  }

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

// It follows a value through the replacements that are made while it lives.
struct HandleSDNode {
  SelectionDAG &DAG;
  SDValue Held;
  size_t Since;
  HandleSDNode(SDValue Value) : Held(Value), Since(DAG.moment()) {}
  SDValue getValue() { return DAG.follow(Held, Since); }
};

class EVT {
  bool isFixedLengthVector() { return isVector() && !isScalableVector(); }
  bool isPow2VectorType() { return isPowerOf2_32(getVectorMinNumElements()); }
  bool isByteSized() { return leastBits() % 8 == 0; }
  uint64_t leastBits() { return getSizeInBits().getKnownMinValue(); }
  bool bitsEq(EVT Other) { return getSizeInBits() == Other.getSizeInBits(); }
  bool bitsLT(EVT Other) { return leastBits() < Other.leastBits(); }
  bool bitsGT(EVT Other) { return leastBits() > Other.leastBits(); }
  bool bitsLE(EVT Other) { return !bitsGT(Other); }
  bool bitsGE(EVT Other) { return !bitsLT(Other); }
};

struct Successor {
  unsigned Which;
};

// The pointer of an access, as a value of the IR. It stands for its own type, too.
struct PointerValue {
  StringRef Name;
  unsigned Space;
  auto *getType() { return this; }
  unsigned getAddressSpace() { return Space; }
  auto getParent() { return currentFunction(); }
  bool hasAttribute(auto Kind) {
    if (Kind != Attribute::InReg && Kind != Attribute::ByVal && Kind != Attribute::ByRef)
      return unmodelled("this attribute");
    return recordedValue(Name).contains(Kind == Attribute::InReg ? ",inreg," : Kind == Attribute::ByVal ? ",byval," : ",byref,");
  }
  uint32_t numberAfter(StringRef Key) {
    uint32_t Number;
    if (recordedValue(Name).split(Key).second.split(',').first.getAsInteger(10, Number))
      return unmodelled("this branch");
    return Number;
  }
  unsigned getNumSuccessors() { return numberAfter(",ways:"); }
  // Which block is which is not known, but the two odds are.
  auto *getSuccessor(unsigned Which) { return new Successor(Which); }
  // Only whether there is any.
  bool getMetadata(StringRef Kind) { return recordedValue(Name).contains(",!" + Kind + ","); }
  bool isA(StringRef Class) {
    bool IsLocal = Name.starts_with("%ir"), IsGlobal = Name.starts_with("@");
    if (Class == "PointerType" || Class == "Constant")
      return Class == "PointerType" || !IsLocal;
    if (Class == "GlobalValue" || Class == "UndefValue")
      return Class == "GlobalValue" ? IsGlobal : Name.contains(" undef`") || Name.contains(" poison`");
    if (Class == "Argument" || Class == "Instruction")
      return IsLocal && recordedValue(Name).contains(",argument,") == (Class == "Argument");
    return unmodelled("what a pointer is in the IR");
  }
};

// The block that is being selected, in MIR and in the IR alike.
struct CurrentBlock {
  auto *getBasicBlock() { return this; }
  auto *getTerminator() { return new PointerValue("%bb", 0); }
};

struct BranchProbabilityInfo {
  uint32_t getEdgeProbability(auto *From, auto *To) {
    uint32_t First = From->getTerminator()->numberAfter(",odds:");
    return To->Which == 0 ? First : (1u << 31) - First;
  }
};

struct FunctionLoweringInfo {
  CurrentBlock MBB;
  auto *BPI = currentFunction().getOptLevel() == CodeGenOptLevel::None ? nullptr : new BranchProbabilityInfo();
};

class MachineMemOperand {
  PointerValue *getValue() { return new PointerValue(pointerName(), getAddrSpace()); }

  enum Flags : uint16_t {
    MONone, MOLoad, MOStore, MOVolatile = 4, MONonTemporal = 8, MODereferenceable = 16, MOInvariant = 32,
    MOTargetFlag1 = 64, MOTargetFlag2 = 128, MOTargetFlag3 = 256, MOTargetFlag4 = 512
  };

  uint16_t getFlags() {
    uint16_t All = genericFlags();
    TargetInstrInfo TII;
    if (hasTargetFlags())
      for (auto [Flag, Name] : TII.getSerializableMachineMemOperandTargetFlags())
        All |= hasTargetFlag(Name) ? Flag : 0;
    return All;
  }
};

// The operands of an `inlineasm` node come in groups, each after a word that describes it.
namespace InlineAsm {
enum { Op_InputChain, Op_AsmString, Op_MDNode, Op_ExtraInfo, Op_FirstOperand };
enum class Kind { RegUse = 1, RegDef, RegDefEarlyClobber, Clobber, Imm, Mem, Func };
enum class ConstraintCode {
  Unknown, es, i, k, m, o, v, A, Q, R, S, T, Um, Un, Uq, Us, Ut, Uv, Uy, X, Z, ZB, ZC, Zy,
  p, ZQ, ZR, ZS, ZT
};

// From the lowest bit: 3 of kind, 13 of count, 15 that depend on the kind, and whether it is tied.
struct Flag {
  uint32_t Word = 0;
  Flag() {}
  Flag(uint32_t Given) : Word(Given) {}
  Flag(int Which, unsigned Count) : Word(Which | Count << 3) {}
  operator uint32_t() { return Word; }

  int getKind() { return Word & 7; }
  bool isRegUseKind() { return getKind() == Kind::RegUse; }
  bool isRegDefKind() { return getKind() == Kind::RegDef; }
  bool isRegDefEarlyClobberKind() { return getKind() == Kind::RegDefEarlyClobber; }
  bool isClobberKind() { return getKind() == Kind::Clobber; }
  bool isImmKind() { return getKind() == Kind::Imm; }
  bool isMemKind() { return getKind() == Kind::Mem; }
  bool isFuncKind() { return getKind() == Kind::Func; }
  unsigned getNumOperandRegisters() { return Word >> 3 & 0x1fff; }
  int getMemoryConstraintID() { return Word >> 16 & 0x7fff; }

  bool isUseOperandTiedToDef(unsigned &Group) {
    if (Word >> 31)
      Group = Word >> 16 & 0x7fff;
    return Word >> 31;
  }
  bool hasRegClassConstraint(unsigned &Class) {
    unsigned Stored = Word >> 31 ? 0 : Word >> 16 & 0x3fff;
    if (Stored)
      Class = Stored - 1;
    return Stored;
  }
  void setMatchingOp(unsigned Group) { Word |= 1u << 31 | Group << 16; }
  void setRegClass(unsigned Class) { Word |= (Class + 1) << 16; }
  void setMemConstraint(int Code) { Word |= Code << 16; }
};
} // namespace InlineAsm

