// ANCHOR: try
bool ToyDAGToDAGISel::trySubFromMemory(SDNode *N) {
  SDValue Word = N->getOperand(1);
  auto *Load = dyn_cast<LoadSDNode>(Word);
  if (!Load || Word.getResNo() != 0 || Load->getAddressingMode() != ISD::POST_INC ||
      Load->getMemoryVT() != MVT::i32)
    return false;
  auto *Step = dyn_cast<ConstantSDNode>(Load->getOffset());
  if (!Step || Step->getSExtValue() != 4)
    return false;
  if (!Word.hasOneUse() || !IsLegalToFold(Word, N, N, OptLevel))
    return false;

  SDVTList Results = CurDAG->getVTList(MVT::i32, MVT::i32, MVT::Other);
  SDValue Operands[] = {N->getOperand(0), Load->getBasePtr(), Load->getChain()};
  MachineSDNode *New = CurDAG->getMachineNode(Toy::SUBP, SDLoc(N), Results, Operands);
  CurDAG->setNodeMemRefs(New, {Load->getMemOperand()});
  ReplaceUses(SDValue(N, 0), SDValue(New, 0));    // the difference
  ReplaceUses(SDValue(Load, 1), SDValue(New, 1)); // the next address
  CurDAG->RemoveDeadNode(N);
  return true;
}
// ANCHOR_END: try

void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::SUB && trySubFromMemory(N))
    return;
  SelectCode(N);
}
