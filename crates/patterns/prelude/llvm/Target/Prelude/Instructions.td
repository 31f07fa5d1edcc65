// Instructions.

class InstructionEncoding {
  int Size; // in bytes
  list<Predicate> Predicates = [];
  string DecoderNamespace = "";
  string DecoderMethod = "";
  bit hasCompleteDecoder = true;
}
class EncodingByHwMode<list<HwMode> Ms = [], list<InstructionEncoding> Ts = []>
    : HwModeSelect<Ms, !size(Ts)> {
  list<InstructionEncoding> Objects = Ts;
}

class Instruction : InstructionEncoding {
  let Size = 0;
  string Namespace = "";

  // ---- Operands ----
  dag OutOperandList;       // (outs ...)
  dag InOperandList;        // (ins ...)
  string Constraints = "";  // "$a = $b" puts two operands in one register
  list<Register> Defs = []; // registers that it writes without naming them
  list<Register> Uses = []; // registers that it reads without naming them
  bit variadicOpsAreDefs = false;

  // ---- Selection ----
  list<dag> Pattern;       // what it computes; the inherited Predicates say when it exists
  int AddedComplexity = 0; // moves its pattern up the order in which patterns are tried
  int CodeSize = 0;        // breaks ties between patterns; smaller wins
  bit usesCustomInserter = false; // C++ replaces it right after selection
  bit hasPostISelHook = false;    // C++ adjusts it right after selection
  bit FastISelShouldIgnore = false;
  bit isPreISelOpcode = false;

  // ---- Effects. The first three are inferred from Pattern when left unset. ----
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;
  bit mayRaiseFPException = false;

  // ---- Control flow ----
  bit isTerminator = false; // belongs at the end of a block
  bit isBarrier = false;    // control never reaches the next instruction
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isEHScopeReturn = false;
  bit isTrap = false;
  bit hasDelaySlot = false;
  bit hasCtrlDep = false;

  // ---- What later passes may assume or do. None of these changes what a pattern matches. ----
  bit isAdd = false;
  bit isBitcast = false;
  bit isCompare = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isSelect = false;
  bit isRegSequence = false;
  bit isExtractSubreg = false;
  bit isInsertSubreg = false;
  bit isCommutable = false;
  bit isConvertibleToThreeAddress = false;
  bit isReMaterializable = false;
  bit isAsCheapAsAMove = false;
  bit canFoldAsLoad = false;
  bit isPredicable = false;
  bit isUnpredicable = false;
  bit isNotDuplicable = false;
  bit isConvergent = false;
  bit isAuthenticated = false;
  bit hasExtraSrcRegAllocReq = false;
  bit hasExtraDefRegAllocReq = false;

  // ---- Instructions that the hardware does not have ----
  bit isPseudo = false;
  bit isMeta = false;
  bit isCodeGenOnly = false;
  bit isAsmParserOnly = false;

  // ---- Scheduling ----
  InstrItinClass Itinerary = NoItinerary;
  list<SchedReadWrite> SchedRW;
  bit hasNoSchedulingInfo = false;

  // ---- Assembly, encoding and generated tables ----
  string AsmString = "";
  string AsmVariantName = "";
  string AsmMatchConverter = "";
  string TwoOperandAliasConstraint = "";
  EncodingByHwMode EncodingInfos;
  string DisableEncoding = "";
  string PostEncoderMethod = "";
  bits<64> TSFlags = 0;
  bit UseNamedOperandTable = false;
  bit UseLogicalOperandMappings = false;
  bit HasPositionOrder = false;
}

// Replaces a pseudo-instruction by one real one when the code is written out.
class PseudoInstExpansion<dag Result> {
  bit isPseudo = true;
  dag ResultInst = Result;
}

// Replaces an instruction by a shorter encoding of it. Despite the name, not a selection pattern.
class CompressPat<dag input, dag output, list<Predicate> predicates = []> {
  dag Input = input;
  dag Output = output;
  list<Predicate> Predicates = predicates;
  bit isCompressOnly = false;
}

// Asks for a table that relates instructions, such as each to its predicated form.
class InstrMapping {
  string FilterClass;
  list<string> RowFields = [];
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<list<string>> ValueCols = [];
}
