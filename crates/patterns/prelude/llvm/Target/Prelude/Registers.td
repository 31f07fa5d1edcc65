// Registers, their parts, and the classes that patterns name.

// ---- Parts of registers ----

class SubRegRange<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
}
class SubRegRangeByHwMode<list<HwMode> Ms = [], list<SubRegRange> Ts = []>
    : HwModeSelect<Ms, !size(Ts)> {
  list<SubRegRange> Objects = Ts;
}

// A name for "`size` bits, starting at bit `offset`", of whichever register has such a part.
class SubRegIndex<int size, int offset = 0> {
  string Namespace = "";
  int Size = size;
  int Offset = offset; // -1 if the bits are not contiguous
  SubRegRangeByHwMode SubRegRanges;
  list<SubRegIndex> ComposedOf = [];
  list<SubRegIndex> CoveringSubRegIndices = [];
}

// Part B of part A.
class ComposedSubRegIndex<SubRegIndex A, SubRegIndex B>
    : SubRegIndex<B.Size, !if(!or(!lt(A.Offset, 0), !lt(B.Offset, 0)), -1,
                              !add(A.Offset, B.Offset))> {
  let ComposedOf = [A, B];
}

// ---- Registers ----

// One of several naming schemes, such as x10 and a0.
class RegAltNameIndex {
  string Namespace = "";
  RegAltNameIndex FallbackRegAltNameIndex = ?;
}
def NoRegAltName : RegAltNameIndex;

// A physical register. `n` is its name in assembly; patterns use the name of the record.
class Register<string n, list<string> altNames = []> {
  string Namespace = "";
  string AsmName = n;
  list<string> AltNames = altNames;
  list<RegAltNameIndex> RegAltNameIndices = [];

  // Its parts, and the index that names each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  bit CoveredBySubRegs = false;
  list<Register> Aliases = [];

  bit isConstant = false; // always reads the same, like a zero register
  bit isArtificial = false;
  list<int> CostPerUse = [0];
  int PositionOrder = 0;
  bits<16> HWEncoding = 0;
  list<int> DwarfNumbers = [];
}

class RegisterWithSubRegs<string n, list<Register> subregs> : Register<n> {
  let SubRegs = subregs;
}

// Makes a wide register out of the first of each list, another out of the second, and so on.
class RegisterTuples<list<SubRegIndex> Indices, list<dag> Regs, list<string> RegNames = []> {
  list<SubRegIndex> SubRegIndices = Indices;
  list<dag> SubRegs = Regs;
  list<string> RegAsmNames = RegNames;
  int PositionOrder = 0;
}

class DwarfRegNum<list<int> Numbers> { list<int> DwarfNumbers = Numbers; }
class DwarfRegAlias<Register reg> { Register DwarfAlias = reg; }

// ---- Register classes ----

// Anything that can describe an operand of an instruction.
class DAGOperand {
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";
}

// Sizes in bits: of the register, of its stack slot, and the slot's alignment.
class RegInfo<int RS, int SS, int SA> {
  int RegSize = RS;
  int SpillSize = SS;
  int SpillAlignment = SA;
}
class RegInfoByHwMode<list<HwMode> Ms = [], list<RegInfo> Ts = []> : HwModeSelect<Ms, !size(Ts)> {
  list<RegInfo> Objects = Ts;
}

// Operators for a list of members. Here `add`, `sub`, `and`, `shl`, `trunc`, `rotl` and `rotr`
// are borrowed too, and work on sets: (add A, B) is a union, not a sum.
def sequence;   // (sequence "X%u", 0, 3) is X0, X1, X2, X3
def decimate;   // (decimate S, 2) is every second member of S
def interleave; // (interleave S, T) takes from each in turn

// Registers that can stand in for each other. In a pattern, a class stands for its types; and
// the types of all classes together are the only ones that inference will consider.
class RegisterClass<string namespace, list<ValueType> regTypes, int alignment, dag regList,
                    RegAltNameIndex idx = NoRegAltName> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = regTypes;
  dag MemberList = regList;

  // Spilling. A size of 0 means that of the first type.
  int Size = 0;
  int Alignment = alignment;
  RegInfoByHwMode RegInfos;

  // Register allocation.
  bit isAllocatable = true;
  int CopyCost = 1;
  int AllocationPriority = 0;
  bit GlobalPriority = false;
  list<dag> AltOrders = [];
  code AltOrderSelect = [{}];
  bit GeneratePressureSet = true;
  int Weight = ?;
  int BaseClassOrder = ?;
  bits<8> TSFlags = 0;

  // Assembly.
  RegAltNameIndex altNameIndex = idx;
  string DiagnosticType = "";
  string DiagnosticString = "";
}

class RegisterCategory<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }
