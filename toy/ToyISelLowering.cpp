// Which operations reach selection, and what the others become.

#include "Toy.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

ToyTargetLowering::ToyTargetLowering(const TargetMachine &TM, const ToySubtarget &STI) : TargetLowering(TM) {
  // ANCHOR: types
  addRegisterClass(MVT::i32, &Toy::GPRRegClass);
  addRegisterClass(MVT::f32, &Toy::FPRRegClass);
  computeRegisterProperties(STI.getRegisterInfo());
  // ANCHOR_END: types
  setStackPointerRegisterToSaveRestore(Toy::StackPointer);
  setBooleanContents(ZeroOrOneBooleanContent);
  setMinFunctionAlignment(Align(4));
  // ANCHOR: atomic-sizes
  setMaxAtomicSizeInBitsSupported(32);
  setMinCmpXchgSizeInBits(32);
  // ANCHOR_END: atomic-sizes

  // ANCHOR: expand
  setOperationAction({ISD::SREM, ISD::UREM, ISD::SDIVREM, ISD::UDIVREM, ISD::UMUL_LOHI, ISD::ROTL,
                      ISD::ROTR, ISD::BSWAP, ISD::CTPOP, ISD::CTLZ, ISD::CTTZ, ISD::SHL_PARTS,
                      ISD::SRL_PARTS, ISD::SRA_PARTS, ISD::DYNAMIC_STACKALLOC},
                     MVT::i32, Expand);
  if (!STI.hasDiv())
    setOperationAction({ISD::SDIV, ISD::UDIV}, MVT::i32, Expand);
  setOperationAction(ISD::SIGN_EXTEND_INREG, {MVT::i1, MVT::i8, MVT::i16}, Expand);
  setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
  // ANCHOR_END: expand

  // ANCHOR: branch-actions
  // Branches and selects become Toy's own nodes, each with its comparison inside.
  setOperationAction({ISD::BR_CC, ISD::SELECT_CC}, {MVT::i32, MVT::f32}, Expand);
  setOperationAction(ISD::BRCOND, MVT::Other, Custom);
  setOperationAction(ISD::SELECT, MVT::i32, Custom);
  setOperationPromotedToType(ISD::SELECT, MVT::f32, MVT::i32);
  setCondCodeAction({ISD::SETGE, ISD::SETLE, ISD::SETUGE, ISD::SETULE}, MVT::i32, Expand);
  // ANCHOR_END: branch-actions

  setOperationAction({ISD::GlobalAddress, ISD::JumpTable, ISD::BlockAddress, ISD::ConstantPool}, MVT::i32, Custom);
  setOperationAction(ISD::VASTART, MVT::Other, Custom);
  setOperationAction({ISD::BR_JT, ISD::VAARG, ISD::VACOPY, ISD::VAEND, ISD::STACKSAVE, ISD::STACKRESTORE}, MVT::Other,
                     Expand);
  setOperationAction(ISD::TRAP, MVT::Other, Legal);

  // ANCHOR: float-actions
  setOperationAction(ISD::ConstantFP, MVT::f32, Legal);
  setOperationAction({ISD::FREM, ISD::FMA, ISD::FCOPYSIGN, ISD::FSIN, ISD::FCOS, ISD::FPOW},
                     MVT::f32, Expand);
  setCondCodeAction({ISD::SETOGT, ISD::SETOGE, ISD::SETONE, ISD::SETO, ISD::SETUO, ISD::SETUEQ,
                     ISD::SETUGT, ISD::SETUGE, ISD::SETULT, ISD::SETULE, ISD::SETUNE, ISD::SETGT,
                     ISD::SETGE, ISD::SETNE},
                    MVT::f32, Expand);
  // ANCHOR_END: float-actions
}

const char *ToyTargetLowering::getTargetNodeName(unsigned Opcode) const {
#define NODE(NAME) case RISCVISD::NAME: return "RISCVISD::" #NAME;
  switch (Opcode) { NODE(RET_GLUE) NODE(CALL) NODE(TAIL) NODE(BR_CC) NODE(SELECT_CC) NODE(HI) NODE(ADD_LO) }
#undef NODE
  return nullptr;
}

// ANCHOR: expand-atomic
TargetLowering::AtomicExpansionKind
ToyTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *Update) const {
  bool HasOpcode = Update->getOperation() == AtomicRMWInst::Xchg ||
                   Update->getOperation() == AtomicRMWInst::Add;
  return HasOpcode && Update->getType()->isIntegerTy(32) ? AtomicExpansionKind::None
                                                         : AtomicExpansionKind::CmpXChg;
}
// ANCHOR_END: expand-atomic

// ANCHOR: comparison
// The left side, the right side and the code of a comparison that Toy can branch on.
static std::array<SDValue, 3> comparison(SDValue Condition, SelectionDAG &DAG) {
  if (Condition.getOpcode() != ISD::SETCC || Condition.getOperand(0).getValueType() != MVT::i32)
    return {Condition, DAG.getConstant(0, SDLoc(Condition), MVT::i32),
            DAG.getCondCode(ISD::SETNE)};
  SDValue Left = Condition.getOperand(0), Right = Condition.getOperand(1);
  ISD::CondCode Code = cast<CondCodeSDNode>(Condition.getOperand(2))->get();
  if (is_contained({ISD::SETGT, ISD::SETLE, ISD::SETUGT, ISD::SETULE}, Code))
    return {Right, Left, DAG.getCondCode(ISD::getSetCCSwappedOperands(Code))};
  return {Left, Right, Condition.getOperand(2)};
}
// ANCHOR_END: comparison

// The leaf for one part of an address, which selection leaves as it is.
static SDValue partOf(SDValue Address, Toy::AddressPart Part, SelectionDAG &DAG) {
  if (auto *Global = dyn_cast<GlobalAddressSDNode>(Address))
    return DAG.getTargetGlobalAddress(Global->getGlobal(), SDLoc(Address), MVT::i32, Global->getOffset(), Part);
  if (auto *Block = dyn_cast<BlockAddressSDNode>(Address))
    return DAG.getTargetBlockAddress(Block->getBlockAddress(), MVT::i32, 0, Part);
  if (auto *Pooled = dyn_cast<ConstantPoolSDNode>(Address))
    return DAG.getTargetConstantPool(Pooled->getConstVal(), MVT::i32, Pooled->getAlign(), 0, Part);
  return DAG.getTargetJumpTable(cast<JumpTableSDNode>(Address)->getIndex(), MVT::i32, Part);
}

SDValue ToyTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  SDLoc DL(Op);
  switch (Op.getOpcode()) {
  // ANCHOR: lower-branch
  case ISD::BRCOND: {
    auto [Left, Right, Code] = comparison(Op.getOperand(1), DAG);
    return DAG.getNode(RISCVISD::BR_CC, DL, MVT::Other, Op.getOperand(0),
                       Left, Right, Code, Op.getOperand(2));
  }
  // ANCHOR_END: lower-branch
  case ISD::SELECT: {
    auto [Left, Right, Code] = comparison(Op.getOperand(0), DAG);
    return DAG.getNode(RISCVISD::SELECT_CC, DL, MVT::i32, Left, Right, Code, Op.getOperand(1), Op.getOperand(2));
  }
  // ANCHOR: lower-address
  case ISD::GlobalAddress:
  case ISD::BlockAddress:
  case ISD::ConstantPool:
  case ISD::JumpTable: {
    SDValue High = DAG.getNode(RISCVISD::HI, DL, MVT::i32, partOf(Op, Toy::High, DAG));
    return DAG.getNode(RISCVISD::ADD_LO, DL, MVT::i32, High, partOf(Op, Toy::Low, DAG));
  }
  // ANCHOR_END: lower-address
  case ISD::VASTART: {
    SDValue First = DAG.getFrameIndex(DAG.getMachineFunction().getInfo<ToyFunctionInfo>()->FirstUnnamed, MVT::i32);
    return DAG.getStore(Op.getOperand(0), DL, First, Op.getOperand(1), MachinePointerInfo());
  }
  }
  reportFatalUsageError(Twine(Op->getOperationName(&DAG)) + " is Custom, but LowerOperation has no case for it");
}

// ANCHOR: inserter
// SELECT becomes a branch around an empty block, and a PHI that tells which way was taken.
MachineBasicBlock *
ToyTargetLowering::EmitInstrWithCustomInserter(MachineInstr &Select,
                                               MachineBasicBlock *Head) const {
  // In the order of `Conditions`, in chapter 8.
  static const unsigned Branches[] = {Toy::BEQ, Toy::BNE, Toy::BLT,
                                      Toy::BGE, Toy::BLTU, Toy::BGEU};
  MachineFunction &MF = *Head->getParent();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  auto Reg = [&](unsigned Operand) { return Select.getOperand(Operand).getReg(); };

  MachineBasicBlock *Otherwise = MF.CreateMachineBasicBlock(Head->getBasicBlock());
  MachineBasicBlock *Rest = MF.CreateMachineBasicBlock(Head->getBasicBlock());
  for (MachineBasicBlock *Block : {Rest, Otherwise}) {
    MF.insert(std::next(Head->getIterator()), Block);
    Block->setCallFrameSize(TII.getCallFrameSizeAt(Select));
  }
  Rest->splice(Rest->end(), Head, std::next(Select.getIterator()), Head->end());
  Rest->transferSuccessorsAndUpdatePHIs(Head);
  Head->addSuccessor(Otherwise);
  Head->addSuccessor(Rest);
  Otherwise->addSuccessor(Rest);

  DebugLoc DL = Select.getDebugLoc();
  BuildMI(Head, DL, TII.get(Branches[Select.getOperand(3).getImm()]))
      .addReg(Reg(1)).addReg(Reg(2)).addMBB(Rest);
  BuildMI(*Rest, Rest->begin(), DL, TII.get(Toy::PHI), Reg(0))
      .addReg(Reg(4)).addMBB(Head).addReg(Reg(5)).addMBB(Otherwise);
  Select.eraseFromParent();
  return Rest;
}
// ANCHOR_END: inserter
