void ToyDAGToDAGISel::PreprocessISelDAG() {
  for (SDNode &N : make_early_inc_range(CurDAG->allnodes())) {
    auto *Load = dyn_cast<LoadSDNode>(&N);
    if (!Load || Load->getAddressingMode() != ISD::POST_INC ||
        Load->getMemoryVT() != MVT::i32)
      continue;
    auto *Step = dyn_cast<ConstantSDNode>(Load->getOffset());
    if (Step && isInt<12>(Step->getSExtValue()))
      continue;
    SDLoc DL(Load);
    SDValue Base = Load->getBasePtr();
    SDValue Word = CurDAG->getLoad(MVT::i32, DL, Load->getChain(), Base,
                                   Load->getMemOperand());
    SDValue Next = CurDAG->getNode(ISD::ADD, DL, MVT::i32, Base, Load->getOffset());
    CurDAG->ReplaceAllUsesOfValueWith(SDValue(Load, 0), Word);
    CurDAG->ReplaceAllUsesOfValueWith(SDValue(Load, 1), Next);
    CurDAG->ReplaceAllUsesOfValueWith(SDValue(Load, 2), Word.getValue(1));
  }
  CurDAG->RemoveDeadNodes();
}
