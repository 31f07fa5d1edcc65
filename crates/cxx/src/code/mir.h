// The part of GlobalISel's API that can be said in terms of the rest, which is in `mir.rs`.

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
