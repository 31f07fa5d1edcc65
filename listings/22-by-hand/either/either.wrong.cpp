// ANCHOR: exercise
bool ToyDAGToDAGISel::tryXorWithMemory(SDNode *N) {
  for (unsigned Side : {0, 1}) {
    SDValue Word = N->getOperand(Side);
    auto *Load = dyn_cast<LoadSDNode>(Word);
    if (!Load || Load->getAddressingMode() != ISD::POST_INC ||
        Load->getMemoryVT() != MVT::i32)
      continue;
    auto *Step = dyn_cast<ConstantSDNode>(Load->getOffset());
    if (!Step || Step->getSExtValue() != 4)
      continue;
    if (!Word.hasOneUse() || !IsLegalToFold(Word, N, N, OptLevel))
      continue;

    SDValue Operands[] = {N->getOperand(1 - Side), Load->getBasePtr(), Load->getChain()};
    MachineSDNode *New =
        CurDAG->getMachineNode(Toy::XORP, SDLoc(N), Load->getVTList(), Operands);
    CurDAG->setNodeMemRefs(New, {Load->getMemOperand()});
    ReplaceUses(SDValue(N, 0), SDValue(New, 0));
    ReplaceUses(SDValue(Load, 1), SDValue(New, 1));
    ReplaceUses(SDValue(Load, 2), SDValue(New, 2));
    CurDAG->RemoveDeadNode(N);
    return true;
  }
  return false;
}
// ANCHOR_END: exercise

bool ToyDAGToDAGISel::tryIndexedLoad(SDNode *N) {
  auto *Load = cast<LoadSDNode>(N);
  if (Load->getAddressingMode() != ISD::POST_INC || Load->getMemoryVT() != MVT::i32)
    return false;
  auto *C = dyn_cast<ConstantSDNode>(Load->getOffset());
  if (!C || !isInt<12>(C->getSExtValue()))
    return false;

  SDLoc DL(N);
  SDValue Step = CurDAG->getSignedTargetConstant(C->getSExtValue(), DL, MVT::i32);
  SDVTList Results = CurDAG->getVTList(MVT::i32, MVT::i32, MVT::Other);
  SDValue Operands[] = {Load->getBasePtr(), Step, Load->getChain()};
  MachineSDNode *New = CurDAG->getMachineNode(Toy::LWP, DL, Results, Operands);
  CurDAG->setNodeMemRefs(New, {Load->getMemOperand()});
  ReplaceNode(N, New);
  return true;
}

void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->getOpcode() == ISD::XOR && tryXorWithMemory(N))
    return;
  if (N->getOpcode() == ISD::LOAD && tryIndexedLoad(N))
    return;
  SelectCode(N);
}
