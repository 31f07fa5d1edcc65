// The target-independent nodes, apart from floating point and memory.
//
// A node has three names: the record's, which patterns use; the C++ opcode; and the one that a
// dump prints. They often differ: `sext` is ISD::SIGN_EXTEND, and prints as sign_extend.

// ---- Leaves ----
//
// A leaf has no operands: its value is kept inside the node. Many come in pairs. The plain one
// is a value that some instruction has yet to compute. The one with a `t` is already an operand
// of an instruction, and selection leaves it alone.

def imm   : SDNode<"ISD::Constant", SDTIntLeaf, [], "ConstantSDNode">;
def timm  : SDNode<"ISD::TargetConstant", SDTIntLeaf, [], "ConstantSDNode">;
def fpimm : SDNode<"ISD::ConstantFP", SDTFPLeaf, [], "ConstantFPSDNode">;
def undef : SDNode<"ISD::UNDEF", SDTUNDEF>;

multiclass PreludeAddress<string opcode, string sdclass = opcode> {
  def NAME     : SDNode<"ISD::" # opcode, SDTPtrLeaf, [], sdclass # "SDNode">;
  def t # NAME : SDNode<"ISD::Target" # opcode, SDTPtrLeaf, [], sdclass # "SDNode">;
}
defm frameindex    : PreludeAddress<"FrameIndex">;     // and tframeindex: a stack slot
defm globaladdr    : PreludeAddress<"GlobalAddress">;  // and tglobaladdr
defm externalsym   : PreludeAddress<"ExternalSymbol">; // and texternalsym
defm constpool     : PreludeAddress<"ConstantPool">;   // and tconstpool
defm jumptable     : PreludeAddress<"JumpTable">;      // and tjumptable
defm blockaddress  : PreludeAddress<"BlockAddress">;   // and tblockaddress
defm globaltlsaddr : PreludeAddress<"GlobalTLSAddress", "GlobalAddress">; // and tglobaltlsaddr
def mcsym : SDNode<"ISD::MCSymbol", SDTPtrLeaf, [], "MCSymbolSDNode">;

// Operands that are not values: a basic block, a type, a condition code.
def bb   : SDNode<"ISD::BasicBlock", SDTOther, [], "BasicBlockSDNode">;
def vt   : SDNode<"ISD::VALUETYPE", SDTOther, [], "VTSDNode">;
def cond : SDNode<"ISD::CONDCODE", SDTOther, [], "CondCodeSDNode">;

// ---- Integer arithmetic ----

let Properties = [SDNPCommutative, SDNPAssociative] in {
  def add  : SDNode<"ISD::ADD", SDTIntBinOp>;
  def mul  : SDNode<"ISD::MUL", SDTIntBinOp>;
  def and  : SDNode<"ISD::AND", SDTIntBinOp>;
  def or   : SDNode<"ISD::OR", SDTIntBinOp>;
  def xor  : SDNode<"ISD::XOR", SDTIntBinOp>;
  def smin : SDNode<"ISD::SMIN", SDTIntBinOp>;
  def smax : SDNode<"ISD::SMAX", SDTIntBinOp>;
  def umin : SDNode<"ISD::UMIN", SDTIntBinOp>;
  def umax : SDNode<"ISD::UMAX", SDTIntBinOp>;
}

def sub    : SDNode<"ISD::SUB", SDTIntBinOp>;
def sdiv   : SDNode<"ISD::SDIV", SDTIntBinOp>;
def udiv   : SDNode<"ISD::UDIV", SDTIntBinOp>;
def srem   : SDNode<"ISD::SREM", SDTIntBinOp>;
def urem   : SDNode<"ISD::UREM", SDTIntBinOp>;
def abs    : SDNode<"ISD::ABS", SDTIntUnaryOp>;
def ptradd : SDNode<"ISD::PTRADD", SDTPtrAddOp>;

// The high half of a product, absolute differences, averages, saturation, three-way comparison.
foreach name = ["mulhs", "mulhu", "abds", "abdu", "avgfloors", "avgflooru", "avgceils", "avgceilu",
                "saddsat", "uaddsat"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntBinOp, [SDNPCommutative]>;
foreach name = ["ssubsat", "usubsat", "sshlsat", "ushlsat", "scmp", "ucmp"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntBinOp>;

// Fixed point. The third operand says how many bits are fraction.
foreach name = ["smulfix", "umulfix", "smulfixsat", "umulfixsat"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntScaledBinOp, [SDNPCommutative]>;

// Two results: low and high half, or quotient and remainder.
def smullohi : SDNode<"ISD::SMUL_LOHI", SDTIntBinHiLoOp, [SDNPCommutative]>;
def umullohi : SDNode<"ISD::UMUL_LOHI", SDTIntBinHiLoOp, [SDNPCommutative]>;
def sdivrem  : SDNode<"ISD::SDIVREM", SDTIntBinHiLoOp>;
def udivrem  : SDNode<"ISD::UDIVREM", SDTIntBinHiLoOp>;

// The carry travels as glue.
def addc : SDNode<"ISD::ADDC", SDTIntBinOp, [SDNPCommutative, SDNPOutGlue]>;
def adde : SDNode<"ISD::ADDE", SDTIntBinOp, [SDNPCommutative, SDNPOutGlue, SDNPInGlue]>;
def subc : SDNode<"ISD::SUBC", SDTIntBinOp, [SDNPOutGlue]>;
def sube : SDNode<"ISD::SUBE", SDTIntBinOp, [SDNPOutGlue, SDNPInGlue]>;

// ---- Bits ----

def shl  : SDNode<"ISD::SHL", SDTIntShiftOp>;
def srl  : SDNode<"ISD::SRL", SDTIntShiftOp>; // shifts in zeros
def sra  : SDNode<"ISD::SRA", SDTIntShiftOp>; // shifts in the sign
def rotl : SDNode<"ISD::ROTL", SDTIntShiftOp>;
def rotr : SDNode<"ISD::ROTR", SDTIntShiftOp>;
def fshl : SDNode<"ISD::FSHL", SDTIntShiftDOp>; // "funnel" shifts of two values side by side
def fshr : SDNode<"ISD::FSHR", SDTIntShiftDOp>;
foreach name = ["shl_parts", "srl_parts", "sra_parts"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntShiftPairOp>;

def bswap      : SDNode<"ISD::BSWAP", SDTIntUnaryOp>;
def bitreverse : SDNode<"ISD::BITREVERSE", SDTIntUnaryOp>;

// Count the ones, the leading zeros, the trailing zeros.
foreach name = ["ctpop", "ctlz", "cttz", "ctlz_zero_undef", "cttz_zero_undef"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntBitCountUnaryOp>;

// ---- Changes of type ----

def sext       : SDNode<"ISD::SIGN_EXTEND", SDTIntExtendOp>;
def zext       : SDNode<"ISD::ZERO_EXTEND", SDTIntExtendOp>;
def anyext     : SDNode<"ISD::ANY_EXTEND", SDTIntExtendOp>; // the new bits may be anything
def trunc      : SDNode<"ISD::TRUNCATE", SDTIntTruncOp>;
def bitconvert : SDNode<"ISD::BITCAST", SDTUnaryOp>;
def addrspacecast : SDNode<"ISD::ADDRSPACECAST", SDTUnaryOp>;

// Truncations that saturate: signed to signed, signed to unsigned, unsigned to unsigned.
foreach kind = ["ssat_s", "ssat_u", "usat_u"] in
  def "trunc" # kind : SDNode<"ISD::TRUNCATE_" # !toupper(kind), SDTIntTruncOp>;

// (sext_inreg X, i8) keeps the type of X, and copies bit 7 into the bits above it.
def sext_inreg : SDNode<"ISD::SIGN_EXTEND_INREG", SDTExtInreg>;

// These compute nothing. They record something that is known about a value.
def assertsext  : SDNode<"ISD::AssertSext", SDT_assert>;
def assertzext  : SDNode<"ISD::AssertZext", SDT_assert>;
def assertalign : SDNode<"ISD::AssertAlign", SDT_assert>;
def freeze      : SDNode<"ISD::FREEZE", SDTFreeze>;

// ---- Comparing and choosing ----

def setcc    : SDNode<"ISD::SETCC", SDTSetCC>;        // left, right, condition code
def select   : SDNode<"ISD::SELECT", SDTSelect>;      // condition, if true, if false
def vselect  : SDNode<"ISD::VSELECT", SDTVSelect>;    // the same, lane by lane
def selectcc : SDNode<"ISD::SELECT_CC", SDTSelectCC>; // left, right, if true, if false, code

// The names are those of the same comparison under GlobalISel.
class CondCode<string fcmpName = "", string icmpName = ""> {
  string FCmpPredicate = fcmpName;
  string ICmpPredicate = icmpName;
}
def SETEQ  : CondCode<"", "ICMP_EQ">;
def SETNE  : CondCode<"", "ICMP_NE">;
def SETO   : CondCode<"FCMP_ORD">; // neither is a NaN
def SETUO  : CondCode<"FCMP_UNO">; // either is a NaN
def SETOEQ : CondCode<"FCMP_OEQ">;
def SETONE : CondCode<"FCMP_ONE">;
def SETUEQ : CondCode<"FCMP_UEQ">;
def SETUNE : CondCode<"FCMP_UNE">;
foreach order = ["LT", "LE", "GT", "GE"] in {
  def SET # order  : CondCode<"", "ICMP_S" # order>;               // signed
  def SETU # order : CondCode<"FCMP_U" # order, "ICMP_U" # order>; // unsigned, or true for a NaN
  def SETO # order : CondCode<"FCMP_O" # order>;                   // false for a NaN
}

// ---- Control ----

let Properties = [SDNPHasChain] in {
  def br     : SDNode<"ISD::BR", SDTBr>;         // block
  def brind  : SDNode<"ISD::BRIND", SDTBrind>;   // address
  def brcond : SDNode<"ISD::BRCOND", SDTBrcond>; // condition, block
  def brcc   : SDNode<"ISD::BR_CC", SDTBrCC>;    // condition code, left, right, block
}

let Properties = [SDNPHasChain, SDNPSideEffect] in {
  def trap      : SDNode<"ISD::TRAP", SDTNone>;
  def debugtrap : SDNode<"ISD::DEBUGTRAP", SDTNone>;
  def ubsantrap : SDNode<"ISD::UBSANTRAP", SDTUBSANTrap>;
  def readcyclecounter  : SDNode<"ISD::READCYCLECOUNTER", SDTIntLeaf>;
  def readsteadycounter : SDNode<"ISD::READSTEADYCOUNTER", SDTIntLeaf>;
}

// ---- Vectors ----

// One operand for each lane; one for all lanes; one for lane 0, with the rest undefined.
def build_vector     : SDNode<"ISD::BUILD_VECTOR", SDTypeProfile<1, -1, []>>;
def splat_vector     : SDNode<"ISD::SPLAT_VECTOR", SDTypeProfile<1, 1, []>>;
def scalar_to_vector : SDNode<"ISD::SCALAR_TO_VECTOR", SDTypeProfile<1, 1, []>>;

def step_vector : SDNode<"ISD::STEP_VECTOR", SDTypeProfile<1, 1, [SDTCisVec<0>, SDTCisInt<1>]>>;
def vscale      : SDNode<"ISD::VSCALE", SDTIntUnaryOp>;

// Two records may share an opcode. The first pair insists that the scalar has the type of a
// lane; the second allows a wider one, as when i8 lanes travel in i32 registers.
def extractelt     : SDNode<"ISD::EXTRACT_VECTOR_ELT", SDTVecExtract>;
def insertelt      : SDNode<"ISD::INSERT_VECTOR_ELT", SDTVecInsert>;
def vector_extract : SDNode<"ISD::EXTRACT_VECTOR_ELT", SDTypeProfile<1, 2, [SDTCisPtrTy<2>]>>;
def vector_insert  : SDNode<"ISD::INSERT_VECTOR_ELT",
                            SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisPtrTy<3>]>>;

def extract_subvector : SDNode<"ISD::EXTRACT_SUBVECTOR", SDTSubVecExtract>;
def insert_subvector  : SDNode<"ISD::INSERT_SUBVECTOR", SDTSubVecInsert>;
def concat_vectors    : SDNode<"ISD::CONCAT_VECTORS",
                               SDTypeProfile<1, 2, [SDTCisSubVecOfVec<1, 0>, SDTCisSameAs<1, 2>]>>;
def vector_extract_subvec
    : SDNode<"ISD::EXTRACT_SUBVECTOR", SDTypeProfile<1, 2, [SDTCisInt<2>, SDTCisVec<1>,
                                                            SDTCisVec<0>]>>;
def vector_splice     : SDNode<"ISD::VECTOR_SPLICE", SDTVecSlice>;
def vector_shuffle    : SDNode<"ISD::VECTOR_SHUFFLE", SDTVecShuffle>; // the mask is in the node
def vector_reverse    : SDNode<"ISD::VECTOR_REVERSE", SDTVecReverse>;
def sext_invec        : SDNode<"ISD::SIGN_EXTEND_VECTOR_INREG", SDTExtInvec>;
def zext_invec        : SDNode<"ISD::ZERO_EXTEND_VECTOR_INREG", SDTExtInvec>;

foreach name = ["add", "smin", "smax", "umin", "umax"] in
  def vecreduce_ # name : SDNode<"ISD::VECREDUCE_" # !toupper(name), SDTVecReduce>;
foreach name = ["fadd", "fmin", "fmax", "fminimum", "fmaximum"] in
  def vecreduce_ # name : SDNode<"ISD::VECREDUCE_" # !toupper(name), SDTFPVecReduce>;

// ---- Intrinsics ----
//
// A pattern writes (int_foo X). That is rewritten to one of these, with the intrinsic's number
// as a new first operand.

def intrinsic_wo_chain : SDNode<"ISD::INTRINSIC_WO_CHAIN", SDTypeProfile<1, -1, [SDTCisPtrTy<1>]>>;
def intrinsic_w_chain  : SDNode<"ISD::INTRINSIC_W_CHAIN", SDTypeProfile<1, -1, [SDTCisPtrTy<1>]>,
                                [SDNPHasChain]>;
def intrinsic_void     : SDNode<"ISD::INTRINSIC_VOID", SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>,
                                [SDNPHasChain]>;
