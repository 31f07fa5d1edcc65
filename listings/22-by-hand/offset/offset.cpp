void ToyDAGToDAGISel::PostprocessISelDAG() {
  for (SDNode &N : CurDAG->allnodes()) {
    if (N.use_empty() || !N.isMachineOpcode() || N.getMachineOpcode() != Toy::LW)
      continue;
    SDValue Base = N.getOperand(0);
    if (!Base.isMachineOpcode() || Base.getMachineOpcode() != Toy::ADDI ||
        !isNullConstant(N.getOperand(1)))
      continue;
    SDNode *Same = CurDAG->UpdateNodeOperands(&N, Base.getOperand(0), Base.getOperand(1),
                                              N.getOperand(2));
    if (Same != &N)
      ReplaceUses(&N, Same);
  }
  CurDAG->RemoveDeadNodes();
}
