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
  static unsigned numberIn(StringRef Text) {
    unsigned Number;
    return Text.getAsInteger(10, Number) ? unmodelled("this attribute") : Number;
  }
  unsigned getVScaleRangeMin() { return numberIn(Value.split(',').first); }
  std::optional<unsigned> getVScaleRangeMax() {
    if (unsigned Most = numberIn(Value.split(',').second))
      return Most;
    return std::nullopt;
  }
};

auto getEffectiveCodeModel(auto Given, auto Default) { return Given.value_or(Default); }

class CodeGenTargetMachineImpl {
  StringRef DataLayoutString, TargetCPU, TargetFS;
  auto RM, CMModel;
  CodeGenTargetMachineImpl(auto Target, auto Layout, auto TT, StringRef CPU, StringRef FS,
                           auto Settings, auto Relocation, auto Model, auto Level)
      : DataLayoutString(Layout), TargetCPU(CPU), TargetFS(FS), RM(Relocation), CMModel(Model) {}

  bool shouldAssumeDSOLocal(auto *Global) {
    if (!Global || Global->isDSOLocal())
      return Global;
    if (TargetTriple.isOSBinFormatELF() || TargetTriple.isOSBinFormatXCOFF() || TargetTriple.isOSBinFormatWasm())
      return false;
    if (TargetTriple.isOSBinFormatMachO())
      return getRelocationModel() == Reloc::Static || Global->isStrongDefinitionForLinker();
    return unmodelled("where this object format puts a symbol");
  }
};

struct SubtargetFeatures {
  std::vector<std::string> Flags;
  SubtargetFeatures(StringRef Text = "") {
    for (auto Parts = Text.split(','); !Text.empty(); Parts = Text.split(',')) {
      AddFeature(Parts.first);
      Text = Parts.second;
    }
  }
  void AddFeature(StringRef Name, bool Enable = true) {
    if (Name.starts_with("+") || Name.starts_with("-"))
      Flags.push_back(Name);
    else if (!Name.empty())
      Flags.push_back((Enable ? "+" : "-") + Name.lower());
  }
  auto &getFeatures() { return Flags; }
  std::string getString() {
    std::string All;
    for (auto Flag : Flags)
      All += All.empty() ? Flag : "," + Flag;
    return All;
  }
};

struct DenormalMode {
  enum DenormalModeKind { IEEE, PreserveSign, PositiveZero, Dynamic };
  int Output, Input;
  static int kindNamed(StringRef Name) {
    return Name == "preserve-sign" ? PreserveSign : Name == "positive-zero" ? PositiveZero : Name == "dynamic" ? Dynamic : IEEE;
  }
  static DenormalMode getIEEE() { return {IEEE, IEEE}; }
  static DenormalMode getPreserveSign() { return {PreserveSign, PreserveSign}; }
  bool operator==(DenormalMode Other) { return Output == Other.Output && Input == Other.Input; }
  bool operator!=(DenormalMode Other) { return !(*this == Other); }
};

DenormalMode parseDenormalFPAttribute(StringRef Text) {
  auto [Output, Input] = Text.split(',');
  return {DenormalMode::kindNamed(Output), DenormalMode::kindNamed(Input.empty() ? Output : Input)};
}

DenormalMode MachineFunction::getDenormalMode(EVT Type) {
  bool HasOwn = Type == MVT::f32 && hasFnAttribute("denormal-fp-math-f32");
  return parseDenormalFPAttribute(getFnAttribute(HasOwn ? "denormal-fp-math-f32" : "denormal-fp-math").getValueAsString());
}

uint64_t MachineFunction::getFnAttributeAsParsedInteger(StringRef Name, uint64_t Default = 0) {
  uint64_t Number;
  if (!hasFnAttribute(Name))
    return Default;
  return getFnAttribute(Name).getValueAsString().getAsInteger(0, Number) ? unmodelled("this attribute") : Number;
}

namespace TargetStackID {
enum Value { Default, SGPRSpill, ScalableVector, WasmLocal, NoAlloc = 255 };
}

// Lowering

enum LegalizeAction : uint8_t { Legal, Promote, Expand, LibCall, Custom };
enum BooleanContent { UndefinedBooleanContent, ZeroOrOneBooleanContent, ZeroOrNegativeOneBooleanContent };

class TargetLowering : TargetLoweringBase {
  using LegalizeAction = uint8_t;
  enum { Legal, Promote, Expand, LibCall, Custom };
  unsigned getExtendForAtomicOps() { return ISD::ZERO_EXTEND; }
  // Its callers have put in what the slot's alignment shows.
  void computeKnownBitsForFrameIndex(int Slot, KnownBits &Known, auto &MF) {}

  bool IsStrictFPEnabled = false;
  bool isStrictFPEnabled() { return IsStrictFPEnabled; }
  bool keepsStrict(unsigned Opcode, EVT Type) {
    return isStrictFPEnabled() || getOperationAction(Opcode, Type) != Expand;
  }

  bool isOperationOneOf(unsigned Opcode, EVT Type, ArrayRef<int> Actions) {
    return (Type == MVT::Other || isTypeLegal(Type)) && is_contained(Actions, getOperationAction(Opcode, Type));
  }
  bool isOperationLegal(unsigned Opcode, EVT Type) { return isOperationOneOf(Opcode, Type, {Legal}); }
  bool isOperationLegalOrCustom(unsigned Opcode, EVT Type) { return isOperationOneOf(Opcode, Type, {Legal, Custom}); }
  bool isOperationLegalOrPromote(unsigned Opcode, EVT Type) { return isOperationOneOf(Opcode, Type, {Legal, Promote}); }
  bool isOperationCustom(unsigned Opcode, EVT Type) { return getOperationAction(Opcode, Type) == Custom; }
  bool isOperationExpand(unsigned Opcode, EVT Type) {
    return !isTypeLegal(Type) || getOperationAction(Opcode, Type) == Expand;
  }
  MVT getScalarShiftAmountTy(auto Layout, EVT Shifted) { return getPointerTy(Layout); }
  MVT getVectorIdxTy(auto Layout) { return getPointerTy(Layout); }
};

// Instructions

namespace MCOI {
enum OperandConstraint { TIED_TO, EARLY_CLOBBER };
enum OperandType {
  OPERAND_UNKNOWN, OPERAND_IMMEDIATE, OPERAND_REGISTER, OPERAND_MEMORY, OPERAND_PCREL, OPERAND_FIRST_TARGET = 13
};
} // namespace MCOI

class TargetInstrInfo {
  static const unsigned CommuteAnyOperandIndex = ~0u;

  // Settles the operands that are left open, given the two that can be swapped.
  static bool fixCommutedOpIndices(unsigned &First, unsigned &Second, unsigned A, unsigned B) {
    for (auto [Left, Right] : {std::make_pair(A, B), std::make_pair(B, A)})
      if ((First == CommuteAnyOperandIndex || First == Left) && (Second == CommuteAnyOperandIndex || Second == Right)) {
        First = Left;
        Second = Right;
        return true;
      }
    return false;
  }
};

struct MCOperandInfo {
  int RegClass;
  auto OperandType;
  bool Predicate, OptionalDef;
  bool isPredicate() { return Predicate; }
  bool isOptionalDef() { return OptionalDef; }
};

