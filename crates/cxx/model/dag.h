// The methods of `SelectionDAG` that ask, or that make a node out of others.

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

  SDValue getCopyToReg(SDValue Chain, SDLoc At, Register Reg, SDValue Value) {
    return makeNode(ISD::CopyToReg, MVT::Other, Chain, getRegister(Reg, Value.getValueType()), Value);
  }
  SDValue getCopyToReg(SDValue Chain, SDLoc At, Register Reg, SDValue Value, SDValue Glue) {
    return getCopyToReg(Chain, At, getRegister(Reg, Value.getValueType()), Value, Glue);
  }
  SDValue getCopyToReg(SDValue Chain, SDLoc At, SDValue Reg, SDValue Value, SDValue Glue) {
    return makeNode(ISD::CopyToReg, MVT::Other, MVT::Glue, Chain, Reg, Value, unlessEmpty(Glue));
  }
  SDValue getCopyFromReg(SDValue Chain, SDLoc At, Register Reg, EVT Type) {
    return makeNode(ISD::CopyFromReg, Type, MVT::Other, Chain, getRegister(Reg, Type));
  }
  SDValue getCopyFromReg(SDValue Chain, SDLoc At, Register Reg, EVT Type, SDValue Glue) {
    SDValue From = getRegister(Reg, Type);
    return makeNode(ISD::CopyFromReg, Type, MVT::Other, MVT::Glue, Chain, From, unlessEmpty(Glue));
  }
  SmallVector<SDValue> unlessEmpty(SDValue V) { return SmallVector<SDValue>(V ? 1 : 0, V); }

  SDValue getBitcast(EVT Type, SDValue V) { return getNode(ISD::BITCAST, SDLoc(), Type, V); }
  SDValue getNOT(SDLoc At, SDValue V, EVT Type) {
    return getNode(ISD::XOR, At, Type, V, getSignedConstant(-1, At, Type));
  }
  SDValue getNegative(SDValue V, SDLoc At, EVT Type) {
    return getNode(ISD::SUB, At, Type, getConstant(0, At, Type), V);
  }
  SDValue resized(unsigned Widens, SDValue V, EVT Type) {
    return getNode(Type.bitsGT(V.getValueType()) ? Widens : ISD::TRUNCATE, SDLoc(), Type, V);
  }
  SDValue getAnyExtOrTrunc(SDValue V, SDLoc At, EVT Type) { return resized(ISD::ANY_EXTEND, V, Type); }
  SDValue getZExtOrTrunc(SDValue V, SDLoc At, EVT Type) { return resized(ISD::ZERO_EXTEND, V, Type); }
  SDValue getSExtOrTrunc(SDValue V, SDLoc At, EVT Type) { return resized(ISD::SIGN_EXTEND, V, Type); }
  SDValue getSelect(SDLoc At, EVT Type, SDValue If, SDValue Then, SDValue Else) {
    return getNode(If.getValueType().isVector() ? ISD::VSELECT : ISD::SELECT, At, Type, If, Then, Else);
  }
  SDValue getSetCC(SDLoc At, EVT Type, SDValue Left, SDValue Right, int Code) {
    return getNode(ISD::SETCC, At, Type, Left, Right, getCondCode(Code));
  }
  SDValue getBuildVector(EVT Type, SDLoc At, ArrayRef<SDValue> Lanes) {
    return getNode(ISD::BUILD_VECTOR, At, Type, Lanes);
  }
  SDValue getMemBasePlusOffset(SDValue Base, uint64_t Offset, SDLoc At) {
    return getNode(ISD::ADD, At, Base.getValueType(), Base, getConstant(Offset, At, Base.getValueType()));
  }

  // A lane that is not a legal type would be widened or split.
  SDValue splatOfConstant(auto Number, SDLoc At, EVT Type, bool IsTarget) {
    if (Type.isScalableVector() || !getTargetLoweringInfo().isTypeLegal(Type.getScalarType()))
      return unmodelled("a constant vector of this type");
    SDValue Lane = getConstant(Number, At, Type.getScalarType(), IsTarget);
    return getBuildVector(Type, At, SmallVector<SDValue>(Type.getVectorNumElements(), Lane));
  }

  // Memory

  MachineMemOperand *accessTo(auto Place, int Flags, EVT Type, MaybeAlign Alignment) {
    uint64_t Bytes = Type.getStoreSize();
    return makeAccess(Place, Flags, Bytes, Alignment.value_or(PowerOf2Ceil(Bytes)));
  }
  SDValue getExtLoad(int Kind, SDLoc At, EVT Type, SDValue Chain, SDValue Address, EVT Stored,
                     MachineMemOperand *Access) {
    SDValue Offset = getUNDEF(Address.getValueType());
    int Extension = Type == Stored ? 0 : Kind;
    return makeMemoryNode(ISD::LOAD, {Type, MVT::Other}, {Chain, Address, Offset}, Access, Stored, Extension, false);
  }
  SDValue getLoad(EVT Type, SDLoc At, SDValue Chain, SDValue Address, auto Place,
                  MaybeAlign Alignment = MaybeAlign(), int Flags = 0, auto Aliases = 0) {
    auto *Access = Place->isLoad() ? Place : accessTo(Place, Flags | 1, Type, Alignment);
    return getExtLoad(ISD::NON_EXTLOAD, At, Type, Chain, Address, Type, Access);
  }
  SDValue getStore(SDValue Chain, SDLoc At, SDValue Value, SDValue Address, auto Place,
                   MaybeAlign Alignment = MaybeAlign(), int Flags = 0, auto Aliases = 0) {
    EVT Type = Value.getValueType();
    auto *Access = Place->isStore() ? Place : accessTo(Place, Flags | 2, Type, Alignment);
    SDValue Offset = getUNDEF(Address.getValueType());
    return makeMemoryNode(ISD::STORE, MVT::Other, {Chain, Value, Address, Offset}, Access, Type, 0, false);
  }
  SDValue getTruncStore(SDValue Chain, SDLoc At, SDValue Value, SDValue Address, auto Place, EVT Stored,
                        MaybeAlign Alignment = MaybeAlign(), int Flags = 0) {
    auto *Access = Place->isStore() ? Place : accessTo(Place, Flags | 2, Stored, Alignment);
    SDValue Offset = getUNDEF(Address.getValueType());
    bool IsCut = Stored != Value.getValueType();
    return makeMemoryNode(ISD::STORE, MVT::Other, {Chain, Value, Address, Offset}, Access, Stored, 0, IsCut);
  }
  SDValue getMemIntrinsicNode(unsigned Opcode, SDLoc At, SDVTList Types, ArrayRef<SDValue> Operands,
                              EVT Stored, auto Place, MaybeAlign Alignment = MaybeAlign(), int Flags = 3) {
    bool IsWhole = !Alignment && (Place->isLoad() || Place->isStore());
    auto *Access = IsWhole ? Place : accessTo(Place, Flags, Stored, Alignment);
    return makeMemoryNode(Opcode, Types, Operands, Access, Stored, 0, false);
  }
};

class MachineFunction {
  MachineMemOperand *getMachineMemOperand(auto Place, int Flags, uint64_t Bytes, Align Alignment) {
    return makeAccess(Place, Flags, Bytes, Alignment);
  }
  MachineMemOperand *getMachineMemOperand(MachineMemOperand *Whole, int Flags) {
    return makeAccess(Whole, Flags, Whole->getSize(), Whole->getAlign());
  }
  MachineMemOperand *getMachineMemOperand(MachineMemOperand *Whole, int64_t Offset, uint64_t Bytes) {
    Align Alignment = commonAlignment(Whole->getAlign(), Offset);
    return makeAccess(Whole->getWithOffset(Offset), Whole->genericFlags(), Bytes, Alignment);
  }
};

