// What `SelectionDAG::getNode` gives in place of the node that it is asked for.
//
// It may fold only if an operand is special in some way: a constant, undefined, or the kind of node
// that undoes this one. The folds that selectors rely on are here. Any other call with such an
// operand is unknown.

bool isPlainInteger(SDValue V) { return isa<ConstantSDNode>(V) && !V->isOpaque(); }

bool isSpecialOperand(SDValue V) {
  SDValue Lanes = peekThroughBitcasts(V);
  bool IsBuilt = Lanes.getOpcode() == ISD::BUILD_VECTOR || Lanes.getOpcode() == ISD::SPLAT_VECTOR;
  if (IsBuilt)
    return all_of(Lanes->ops(), [](SDValue Lane) { return Lane.isUndef() || isIntOrFPConstant(Lane); });
  return V.isUndef() || isIntOrFPConstant(V) || V.getOpcode() == ISD::VSCALE;
}

std::optional<APInt> foldIntegers(unsigned Opcode, APInt A, APInt B) {
  bool Shifts = B.ult(A.getBitWidth());
  switch (Opcode) {
  case ISD::ADD: return A + B;
  case ISD::SUB: return A - B;
  case ISD::MUL: return A * B;
  case ISD::AND: return A & B;
  case ISD::OR: return A | B;
  case ISD::XOR: return A ^ B;
  case ISD::ROTL: return A.rotl(B.getZExtValue());
  case ISD::ROTR: return A.rotr(B.getZExtValue());
  case ISD::SHL: if (Shifts) return A.shl(B); break;
  case ISD::SRL: if (Shifts) return A.lshr(B); break;
  case ISD::SRA: if (Shifts) return A.ashr(B); break;
  }
  return std::nullopt;
}

SDValue SelectionDAG::FoldConstantArithmetic(unsigned Opcode, SDLoc At, EVT Type, ArrayRef<SDValue> Operands) {
  if (!all_of(Operands, isSpecialOperand) && none_of(Operands, [](SDValue V) { return V.isUndef(); }))
    return SDValue();
  if (Operands.size() == 2 && all_of(Operands, isPlainInteger))
    if (auto Result = foldIntegers(Opcode, Operands[0]->getAPIntValue(), Operands[1]->getAPIntValue()))
      return getConstant(*Result, At, Type);
  return unmodelled("folding these constants");
}

// An extension or a truncation.
SDValue SelectionDAG::foldResize(unsigned Opcode, EVT Type, SDValue V) {
  unsigned Inner = V.getOpcode(), Width = Type.getScalarSizeInBits();
  if (V.getValueType() == Type)
    return V;
  if (isPlainInteger(V) && Opcode != ISD::ANY_EXTEND) {
    APInt Bits = V->getAPIntValue();
    Bits = Opcode == ISD::SIGN_EXTEND ? Bits.sext(Width) : Bits.zextOrTrunc(Width);
    return getConstant(Bits, SDLoc(), Type, Inner == ISD::TargetConstant);
  }
  if (Inner == ISD::UNDEF && (Opcode == ISD::ANY_EXTEND || Opcode == ISD::TRUNCATE))
    return getUNDEF(Type);
  if (isSpecialOperand(V))
    return unmodelled("resizing this constant");
  if (Inner != ISD::TRUNCATE && !ISD::isExtOpcode(Inner))
    return SDValue();

  // Two changes of width in a row.
  SDValue Source = V.getOperand(0);
  SDNodeFlags Flags;
  Flags.setNonNeg(V->getFlags().hasNonNeg());
  if (Opcode == ISD::TRUNCATE)
    return getNode(Type.bitsGT(Source.getValueType()) ? Inner : ISD::TRUNCATE, SDLoc(), Type, Source, Flags);
  if (Inner != ISD::TRUNCATE) {
    bool Absorbs = Opcode == ISD::ANY_EXTEND || Inner == Opcode || Inner == ISD::ZERO_EXTEND;
    return Absorbs ? getNode(Inner, SDLoc(), Type, Source, Flags) : SDValue();
  }
  if (Source.getValueType() != Type || Opcode == ISD::SIGN_EXTEND)
    return SDValue();
  APInt Lost = APInt::getBitsSetFrom(Width, V.getScalarValueSizeInBits());
  bool Undoes = Opcode == ISD::ANY_EXTEND || Source.getOpcode() != ISD::AND && MaskedValueIsZero(Source, Lost);
  return Undoes ? Source : SDValue();
}

// Integer arithmetic. A constant is moved to the right, if the operation allows.
SDValue SelectionDAG::foldArithmetic(unsigned Opcode, EVT Type, SmallVector<SDValue> &Operands) {
  bool Commutes = is_contained({ISD::ADD, ISD::MUL, ISD::AND, ISD::OR, ISD::XOR}, Opcode);
  bool Shifts = is_contained({ISD::SHL, ISD::SRL, ISD::SRA}, Opcode);
  if (Commutes && isa<ConstantSDNode>(Operands[0]) && !isSpecialOperand(Operands[1]))
    std::swap(Operands[0], Operands[1]);
  SDValue Left = Operands[0], Right = Operands[1];
  for (SDValue V : Operands)
    if (isSpecialOperand(V) && !isa<ConstantSDNode>(V) || Type.getScalarType() == MVT::i1 && !ISD::isBitwiseLogicOp(Opcode))
      return unmodelled("folding this operation");

  if (Opcode == ISD::AND && (isNullConstant(Right) || isAllOnesConstant(Right)))
    return isNullConstant(Right) ? Right : Left;
  if (Opcode != ISD::MUL && isNullConstant(Right) || Shifts && isNullConstant(Left))
    return Left;
  if (Shifts && isa<ConstantSDNode>(Right) && Right->getAPIntValue().uge(Type.getScalarSizeInBits()))
    return getUNDEF(Type);
  return all_of(Operands, isPlainInteger) ? FoldConstantArithmetic(Opcode, SDLoc(), Type, Operands) : SDValue();
}

// Nothing, if the node is to be made.
SDValue SelectionDAG::fold(unsigned Opcode, SDVTList Types, SmallVector<SDValue> &Operands) {
  EVT Type = Types[0];
  SDValue First = Operands[0];
  auto isOf = [&](unsigned Kind) { return any_of(Operands, [&](SDValue V) { return V.getOpcode() == Kind; }); };
  bool MayFold = any_of(Operands, isSpecialOperand);
  switch (Opcode) {
  case ISD::TokenFactor:
    if (Operands.size() == 2 && (First == Operands[1] || isOf(ISD::EntryToken)))
      return Operands[First.getOpcode() == ISD::EntryToken];
    return Operands.size() == 1 ? First : SDValue();
  case ISD::MERGE_VALUES:
    return Operands.size() == 1 ? First : SDValue();
  case ISD::ANY_EXTEND: case ISD::ZERO_EXTEND: case ISD::SIGN_EXTEND: case ISD::TRUNCATE:
    return foldResize(Opcode, Type, First);
  case ISD::ADD: case ISD::SUB: case ISD::MUL: case ISD::AND: case ISD::OR: case ISD::XOR:
  case ISD::SHL: case ISD::SRL: case ISD::SRA: case ISD::ROTL: case ISD::ROTR:
    return foldArithmetic(Opcode, Type, Operands);
  case ISD::BITCAST:
    if (First.getValueType() == Type)
      return First;
    if (First.getOpcode() == ISD::BITCAST)
      return getBitcast(Type, First.getOperand(0));
    if (First.isUndef())
      return getUNDEF(Type);
    // A vector's bits are left to the combiner.
    MayFold = isIntOrFPConstant(First) && !Type.isVector();
    break;
  case ISD::SIGN_EXTEND_INREG: case ISD::AssertSext: case ISD::AssertZext:
    if (Operands[1]->getVT() == Type)
      return First;
    break;
  case ISD::SELECT: case ISD::VSELECT:
    if (Operands[1] == Operands[2] && !MayFold)
      return Operands[1];
    MayFold = isSpecialOperand(First) || Operands[1].isUndef() || Operands[2].isUndef() || Operands[1] == Operands[2];
    break;
  case ISD::SETCC:
    MayFold = isSpecialOperand(First) || Operands[1].isUndef() || First == Operands[1] || !First.getValueType().isInteger() && MayFold;
    break;
  case ISD::SCALAR_TO_VECTOR:
    MayFold = First.isUndef() || isOf(ISD::EXTRACT_VECTOR_ELT);
    break;
  case ISD::BUILD_VECTOR:
    MayFold = First.getOpcode() == ISD::EXTRACT_VECTOR_ELT || all_of(Operands, [](SDValue V) { return V.isUndef(); });
    break;
  case ISD::EXTRACT_VECTOR_ELT: case ISD::EXTRACT_SUBVECTOR:
    MayFold = First.isUndef() || First.getValueType() == Type || isOf(ISD::BUILD_VECTOR) || isOf(ISD::SPLAT_VECTOR) ||
              isOf(ISD::CONCAT_VECTORS) || isOf(ISD::INSERT_VECTOR_ELT) || isOf(ISD::INSERT_SUBVECTOR) || isOf(ISD::EXTRACT_SUBVECTOR);
    break;
  case ISD::INSERT_VECTOR_ELT: case ISD::INSERT_SUBVECTOR:
    MayFold = Operands[1].isUndef() || Operands[1].getValueType() == Type || isOf(ISD::EXTRACT_SUBVECTOR);
    break;
  case ISD::FNEG: case ISD::FABS: case ISD::BSWAP:
    MayFold |= isOf(Opcode) || isOf(ISD::FNEG);
    break;
  case ISD::FP_EXTEND: case ISD::FP_ROUND:
    MayFold = isSpecialOperand(First) || First.getValueType() == Type;
    break;
  case ISD::FREEZE: case ISD::CONCAT_VECTORS: case ISD::EXTRACT_ELEMENT:
    MayFold = true;
    break;
  case ISD::SPLAT_VECTOR: case ISD::BUILD_PAIR: case ISD::INTRINSIC_WO_CHAIN:
    return SDValue();
  default:
    // Whatever has a chain is made as it is asked for.
    MayFold = !is_contained(Types, MVT::Other) && Types.size() < 3 && (MayFold || Type.getScalarType() == MVT::i1);
  }
  return MayFold ? unmodelled("what `getNode` makes of these operands") : SDValue();
}

SDValue SelectionDAG::foldOrMake(unsigned Opcode, SDVTList Types, SmallVector<SDValue> Operands, SDNodeFlags Flags) {
  if (isGenericOpcode(Opcode) && !Operands.empty()) {
    SDValue Folded = fold(Opcode, Types, Operands);
    if (!isKnown(Folded) || Folded)
      return Folded;
  }
  return makeNode(Opcode, Types, Operands, Flags);
}

