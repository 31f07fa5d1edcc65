bool ToyDAGToDAGISel::tryIndexedLoad(SDNode *N) {
  auto *Load = cast<LoadSDNode>(N);
  if (Load->getAddressingMode() != ISD::POST_INC)
    return false;
  auto *C = dyn_cast<ConstantSDNode>(Load->getOffset());
  if (!C || !isInt<12>(C->getSExtValue()))
    return false;

  unsigned Opcode;
  if (Load->getMemoryVT() == MVT::i32)
    Opcode = Toy::LWP;
  else if (Load->getMemoryVT() == MVT::i8)
    Opcode = Load->getExtensionType() == ISD::SEXTLOAD ? Toy::LBP : Toy::LBUP;
  else
    return false;

  SDLoc DL(N);
  SDValue Step = CurDAG->getSignedTargetConstant(C->getSExtValue(), DL, MVT::i32);
  SDValue Operands[] = {Load->getBasePtr(), Step, Load->getChain()};
  MachineSDNode *New = CurDAG->getMachineNode(Opcode, DL, N->getVTList(), Operands);
  CurDAG->setNodeMemRefs(New, {Load->getMemOperand()});
  ReplaceNode(N, New);
  return true;
}

void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::LOAD && tryIndexedLoad(N))
    return;
  SelectCode(N);
}
