// The part of GlobalISel's API that can be said in terms of the rest, which is in `api/mir*.rs`.

namespace MachineInstr {
const char *NoUWrap = "nuw";
const char *NoSWrap = "nsw";
const char *NoUSWrap = "nusw";
const char *IsExact = "exact";
const char *Disjoint = "disjoint";
const char *NonNeg = "nneg";
const char *SameSign = "samesign";
const char *FmNoNans = "nnan";
const char *FmNoInfs = "ninf";
const char *FmNsz = "nsz";
const char *FmArcp = "arcp";
const char *FmContract = "contract";
const char *FmAfn = "afn";
const char *FmReassoc = "reassoc";
const char *NoFPExcept = "nofpexcept";
} // namespace MachineInstr

MachineInstr *getDefIgnoringCopies(Register R, MachineRegisterInfo &MRI) {
  return MRI.getVRegDef(getSrcRegIgnoringCopies(R, MRI));
}

MachineInstr *getOpcodeDef(unsigned Opcode, Register R, MachineRegisterInfo &MRI) {
  MachineInstr *Found = getDefIgnoringCopies(R, MRI);
  return Found->getOpcode() == Opcode ? Found : nullptr;
}

std::optional<APInt> getIConstantVRegVal(Register R, MachineRegisterInfo &MRI) {
  if (MRI.getVRegDef(R)->getOpcode() != TargetOpcode::G_CONSTANT)
    return std::nullopt;
  return MRI.getVRegDef(R)->getOperand(1).getCImm()->getValue();
}

std::optional<int64_t> getIConstantVRegSExtVal(Register R, MachineRegisterInfo &MRI) {
  auto Found = getIConstantVRegVal(R, MRI);
  if (Found && Found->getBitWidth() <= 64)
    return Found->getSExtValue();
  return std::nullopt;
}

bool isBaseWithConstantOffset(MachineOperand &Address, MachineRegisterInfo &MRI) {
  return Address.isReg() && mi_match(Address.getReg(), MRI, m_GPtrAdd(m_Reg(), m_AnyICst()));
}

// Each of `mi_match`'s patterns is a function of a register.

bool mi_match(Register R, MachineRegisterInfo &MRI, auto Pattern) { return Pattern(R, MRI); }

auto m_Reg() { return [](Register R, auto &MRI) { return true; }; }
auto m_Reg(Register &Out) { return [&](Register R, auto &MRI) { Out = R; return true; }; }
auto m_SpecificReg(Register Wanted) { return [=](Register R, auto &MRI) { return R == Wanted; }; }
auto m_MInstr(MachineInstr *&Out) {
  return [&](Register R, auto &MRI) { Out = MRI.getVRegDef(R); return true; };
}
auto m_OneNonDBGUse(auto Inner) {
  return [=](Register R, auto &MRI) { return MRI.hasOneNonDBGUse(R) && Inner(R, MRI); };
}

auto m_any_of(auto First, auto Second) {
  return [=](Register R, auto &MRI) { return First(R, MRI) || Second(R, MRI); };
}

auto m_AnyICst() {
  return [](Register R, auto &MRI) { return getIConstantVRegVal(R, MRI).has_value(); };
}
auto m_ICst(auto &Out) {
  return [&](Register R, auto &MRI) {
    auto Found = getIConstantVRegVal(R, MRI);
    return Found && storeConstant(Out, *Found);
  };
}
auto m_SpecificICst(int64_t Wanted) {
  return [=](Register R, auto &MRI) { return getIConstantVRegSExtVal(R, MRI) == Wanted; };
}
auto m_ZeroInt() { return m_SpecificICst(0); }
auto m_AllOnesInt() { return m_SpecificICst(-1); }

auto unaryPattern(unsigned Opcode, auto Inner) {
  return [=](Register R, auto &MRI) {
    MachineInstr *MI = MRI.getVRegDef(R);
    return MI->getOpcode() == Opcode && Inner(MI->getOperand(1).getReg(), MRI);
  };
}
auto m_GZExt(auto X) { return unaryPattern(TargetOpcode::G_ZEXT, X); }
auto m_GSExt(auto X) { return unaryPattern(TargetOpcode::G_SEXT, X); }
auto m_GAnyExt(auto X) { return unaryPattern(TargetOpcode::G_ANYEXT, X); }
auto m_GTrunc(auto X) { return unaryPattern(TargetOpcode::G_TRUNC, X); }
auto m_GBitcast(auto X) { return unaryPattern(TargetOpcode::G_BITCAST, X); }
auto m_GPtrToInt(auto X) { return unaryPattern(TargetOpcode::G_PTRTOINT, X); }
auto m_GIntToPtr(auto X) { return unaryPattern(TargetOpcode::G_INTTOPTR, X); }
auto m_GFNeg(auto X) { return unaryPattern(TargetOpcode::G_FNEG, X); }
auto m_GFabs(auto X) { return unaryPattern(TargetOpcode::G_FABS, X); }

auto binaryPattern(unsigned Opcode, bool Commutes, auto Left, auto Right) {
  return [=](Register R, auto &MRI) {
    MachineInstr *MI = MRI.getVRegDef(R);
    if (MI->getOpcode() != Opcode)
      return false;
    Register A = MI->getOperand(1).getReg(), B = MI->getOperand(2).getReg();
    return Left(A, MRI) && Right(B, MRI) || Commutes && Left(B, MRI) && Right(A, MRI);
  };
}
auto m_GAdd(auto X, auto Y) { return binaryPattern(TargetOpcode::G_ADD, true, X, Y); }
auto m_GMul(auto X, auto Y) { return binaryPattern(TargetOpcode::G_MUL, true, X, Y); }
auto m_GAnd(auto X, auto Y) { return binaryPattern(TargetOpcode::G_AND, true, X, Y); }
auto m_GOr(auto X, auto Y) { return binaryPattern(TargetOpcode::G_OR, true, X, Y); }
auto m_GXor(auto X, auto Y) { return binaryPattern(TargetOpcode::G_XOR, true, X, Y); }
auto m_GSub(auto X, auto Y) { return binaryPattern(TargetOpcode::G_SUB, false, X, Y); }
auto m_GShl(auto X, auto Y) { return binaryPattern(TargetOpcode::G_SHL, false, X, Y); }
auto m_GLShr(auto X, auto Y) { return binaryPattern(TargetOpcode::G_LSHR, false, X, Y); }
auto m_GAShr(auto X, auto Y) { return binaryPattern(TargetOpcode::G_ASHR, false, X, Y); }
auto m_GPtrAdd(auto X, auto Y) { return binaryPattern(TargetOpcode::G_PTR_ADD, false, X, Y); }
auto m_Neg(auto X) { return m_GSub(m_ZeroInt(), X); }
auto m_Not(auto X) { return m_GXor(X, m_AllOnesInt()); }
auto m_Pred() { return [](unsigned Predicate) { return true; }; }
auto m_Pred(auto &Out) { return [&](unsigned Predicate) { Out = Predicate; return true; }; }
auto comparePattern(unsigned Opcode, auto Predicate, auto Left, auto Right) {
  return [=](Register R, auto &MRI) {
    MachineInstr *MI = MRI.getVRegDef(R);
    return MI->getOpcode() == Opcode && Predicate(MI->getCond()) && Left(MI->getLHSReg(), MRI) &&
           Right(MI->getRHSReg(), MRI);
  };
}
auto m_GICmp(auto P, auto X, auto Y) { return comparePattern(TargetOpcode::G_ICMP, P, X, Y); }
auto m_GFCmp(auto P, auto X, auto Y) { return comparePattern(TargetOpcode::G_FCMP, P, X, Y); }

bool isPreISelGenericOpcode(unsigned Opcode) {
  return Opcode >= TargetOpcode::PRE_ISEL_GENERIC_OPCODE_START && Opcode <= TargetOpcode::PRE_ISEL_GENERIC_OPCODE_END;
}

auto getAnyConstantVRegValWithLookThrough(Register R, MachineRegisterInfo &MRI, bool Looks = true, bool AnyExt = false) {
  unsigned Opcode = getDefIgnoringCopies(R, MRI)->getOpcode();
  if (Opcode == TargetOpcode::G_FCONSTANT || AnyExt && Opcode == TargetOpcode::G_ANYEXT)
    return unmodelled("the value of this constant");
  return getIConstantVRegValWithLookThrough(R, MRI, Looks);
}

// A float's predicate is a set of four outcomes, from the lowest bit: equal, greater, less, unordered.
class CmpInst {
  enum Predicate : unsigned {
    FCMP_FALSE, FCMP_OEQ, FCMP_OGT, FCMP_OGE, FCMP_OLT, FCMP_OLE, FCMP_ONE, FCMP_ORD,
    FCMP_UNO, FCMP_UEQ, FCMP_UGT, FCMP_UGE, FCMP_ULT, FCMP_ULE, FCMP_UNE, FCMP_TRUE, BAD_FCMP_PREDICATE,
    ICMP_EQ = 32, ICMP_NE, ICMP_UGT, ICMP_UGE, ICMP_ULT, ICMP_ULE, ICMP_SGT, ICMP_SGE, ICMP_SLT, ICMP_SLE,
    BAD_ICMP_PREDICATE
  };
  static bool isFPPredicate(unsigned P) { return P <= FCMP_TRUE; }
  static bool isIntPredicate(unsigned P) { return P >= ICMP_EQ && P <= ICMP_SLE; }
  static bool isUnsigned(unsigned P) { return P >= ICMP_UGT && P <= ICMP_ULE; }
  static bool isSigned(unsigned P) { return P >= ICMP_SGT && P <= ICMP_SLE; }
  static bool isEquality(unsigned P) {
    return P == ICMP_EQ || P == ICMP_NE || isFPPredicate(P) && (P % 8 == FCMP_OEQ || P % 8 == FCMP_ONE);
  }
  static unsigned getInversePredicate(unsigned P) {
    return isFPPredicate(P) ? P ^ 15 : P <= ICMP_NE ? P ^ 1 : ICMP_UGT + ((P - ICMP_UGT) ^ 3);
  }
  static unsigned getSwappedPredicate(unsigned P) {
    if (isFPPredicate(P))
      return P & 9 | (P & 2) << 1 | (P & 4) >> 1;
    return P <= ICMP_NE ? P : ICMP_UGT + ((P - ICMP_UGT) ^ 2);
  }
};
class ICmpInst : CmpInst {};
class FCmpInst : CmpInst {};

// The wrappers of `GenericMachineInstrs.h` only name operands, so every instruction has their methods.
Register MachineInstr::getReg(unsigned At) { return getOperand(At).getReg(); }
Register MachineInstr::getDstReg() { return getReg(0); }
Register MachineInstr::getPointerReg() { return getReg(1); }
Register MachineInstr::getBaseReg() { return getReg(1); }
Register MachineInstr::getOffsetReg() { return getReg(2); }
Register MachineInstr::getCondReg() { return getReg(1); }
Register MachineInstr::getTrueReg() { return getReg(2); }
Register MachineInstr::getFalseReg() { return getReg(3); }
Register MachineInstr::getLHSReg() { return getReg(isa<GAnyCmp>(this) || isa<GAddSubCarryOut>(this) ? 2 : 1); }
Register MachineInstr::getRHSReg() { return getReg(isa<GAnyCmp>(this) || isa<GAddSubCarryOut>(this) ? 3 : 2); }
unsigned MachineInstr::getCond() { return getOperand(1).getPredicate(); }
auto MachineInstr::getIntrinsicID() { return getOperand(getNumExplicitDefs()).getIntrinsicID(); }
auto MachineInstr::memoperands_begin() { return memoperands().begin(); }
auto MachineInstr::getMMO() { return memoperands()[0]; }
auto MachineInstr::getMemSize() { return getMMO().getSize(); }
auto MachineInstr::getMemSizeInBits() { return getMMO().getSizeInBits(); }
bool MachineInstr::constrainAllUses(auto TII, auto TRI, auto RBI) {
  return constrainSelectedInstRegOperands(*this, TII, TRI, RBI);
}

namespace RegState {
enum { Define = 2, Implicit = 4, Kill = 8, Dead = 16, Undef = 32, EarlyClobber = 64, ImplicitDefine = 6, ImplicitKill = 12 };
}

class InstructionSelector {
  void setupMF(auto &Function, auto Tracking, auto Coverage, auto Profile, auto Frequencies) {}
  bool shouldOptForSize(auto *Function) { return Function->shouldOptForSize(); }
};

class MachineIRBuilder {
  // It builds before this instruction, or at the end of this block.
  MachineInstr *At = nullptr;
  MachineIRBuilder() {}
  MachineIRBuilder(MachineInstr &Before) : At(Before) {}
  MachineIRBuilder(auto &Block, auto Before) : At(Before) {}
  void setMF(auto &Function) {}
  void setInstr(auto &Before) { At = Before; }
  void setInstrAndDebugLoc(auto &Before) { At = Before; }
  void setInsertPt(auto &Block, auto Before) { At = Before; }
  auto getInsertPt() { return At; }
  auto getMBB() { return isInstruction(At) ? At->getParent() : At; }
  auto getMF() { return getMBB().getParent(); }
  auto getMRI() { return getMF().getRegInfo(); }
  auto getTII() { return getMF().getSubtarget().getInstrInfo(); }
  auto getDebugLoc() { return getMF().getContext(); }

  static auto registerOf(auto Given) {
    return isOperand(Given) ? Given.getReg() : isInstruction(Given) ? Given.getReg(0) : Given;
  }
  auto buildInstr(unsigned Opcode) { return BuildMI(getMBB(), At, getDebugLoc(), getTII().get(Opcode)); }
  auto buildInstr(unsigned Opcode, auto Results, auto Inputs, auto Flags = "") {
    auto Made = buildInstr(Opcode);
    for (auto Result : Results)
      Made.addDef(isTypeOrClass(Result) ? getMRI().createVirtualRegister(Result) : registerOf(Result));
    for (auto Input : Inputs)
      if (isImmediate(Input))
        Made.addImm(Input);
      else
        Made.addUse(registerOf(Input));
    return Made.setMIFlags(Flags);
  }
  // Either may be in braces.
  static auto only(auto Given) { return isBraces(Given) ? Given[0] : Given; }
  auto buildCast(unsigned Opcode, auto Result, auto Input) { return buildInstr(Opcode, {only(Result)}, {only(Input)}); }
  auto buildCopy(auto Result, auto Input) { return buildCast(TargetOpcode::COPY, Result, Input); }
  auto buildPtrToInt(auto Result, auto Input) { return buildCast(TargetOpcode::G_PTRTOINT, Result, Input); }
  auto buildIntToPtr(auto Result, auto Input) { return buildCast(TargetOpcode::G_INTTOPTR, Result, Input); }
  auto buildUndef(auto Result) { return buildInstr(TargetOpcode::G_IMPLICIT_DEF, {only(Result)}, {}); }
};
