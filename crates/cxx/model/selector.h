// What a backend's selector inherits.

class SelectionDAGISel {
  bool IsProfitableToFold(SDValue V, SDNode *User, SDNode *Root) { return V.hasOneUse(); }

  // An `or` adds if the constant lies wholly in the bits that the slot's alignment leaves clear.
  bool isOrEquivalentToAdd(SDNode *N) {
    if (!isa<FrameIndexSDNode>(N->getOperand(0)) || !isa<ConstantSDNode>(N->getOperand(1)))
      return false;
    int Slot = cast<FrameIndexSDNode>(N->getOperand(0))->getIndex();
    return N->getConstantOperandVal(1) < MF->getFrameInfo().getObjectAlign(Slot).value();
  }

  // A node's id is made negative, but for -1, once an operand of it has been selected.
  static void InvalidateNodeId(SDNode *N) { N->setNodeId(~N->getNodeId()); }
  static int getUninvalidatedNodeId(SDNode *N) { return N->getNodeId() < -1 ? ~N->getNodeId() : N->getNodeId(); }
  static void EnforceNodeIdInvariant(SDNode *N) {}

  bool mayRaiseFPException(SDNode *N) {
    if (N->isMachineOpcode())
      return TII->get(N->getMachineOpcode()).mayRaiseFPException();
    return N->isStrictFPOpcode() || N->isTargetStrictFPOpcode();
  }

  // Has the backend turn each address into the operands that its instructions take.
  void SelectInlineAsmMemoryOperands(std::vector<SDValue> &Operands, SDLoc At) {
    std::vector<InlineAsm::Flag> Groups;
    size_t Next = InlineAsm::Op_FirstOperand;
    while (Next < Operands.size() && Operands[Next].getValueType() != MVT::Glue) {
      InlineAsm::Flag Group(Operands[Next]->getAsZExtVal());
      Groups.push_back(Group);
      if (Group.isMemKind() || Group.isFuncKind()) {
        unsigned Tied;
        int Code = (Group.isUseOperandTiedToDef(Tied) ? Groups[Tied] : Group).getMemoryConstraintID();
        std::vector<SDValue> Parts;
        if (SelectInlineAsmMemoryOperand(Operands[Next + 1], Code, Parts))
          report_fatal_error("the backend cannot match the address");
        Group = InlineAsm::Flag(Group.getKind(), Parts.size());
        Group.setMemConstraint(Code);
        Operands[Next] = CurDAG->getTargetConstant(Group, At, MVT::i32);
        Operands.insert(Operands.erase(Operands.begin() + Next + 1), Parts.begin(), Parts.end());
      }
      Next += 1 + Group.getNumOperandRegisters();
    }
  }

  // The nodes for which `SelectCodeCommon` has C++ of its own. False if the node stays as it is.
  bool selectWithoutTable(SDNode *N) {
    switch (N->getOpcode()) {
    case ISD::INLINEASM:
    case ISD::INLINEASM_BR: {
      std::vector<SDValue> Operands(N->ops());
      SelectInlineAsmMemoryOperands(Operands, SDLoc(N));
      if (Operands == N->ops())
        return false;
      ReplaceNode(N, CurDAG->makeNode(N->getOpcode(), MVT::Other, MVT::Glue, Operands).getNode());
      return true;
    }
    case ISD::JUMP_TABLE_DEBUG_INFO: {
      SDValue Table = CurDAG->getTargetConstant(N->getConstantOperandVal(1), SDLoc(N), MVT::i64, true);
      CurDAG->SelectNodeTo(N, TargetOpcode::JUMP_TABLE_DEBUG_INFO, MVT::Glue, Table);
      return true;
    }
    case ISD::READ_REGISTER:
    case ISD::WRITE_REGISTER:
      unmodelled("a register that is named in metadata");
    }
    unmodelled("the selection of a stack map");
  }
};

