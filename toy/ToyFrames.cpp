// What comes after selection: copies, spills and the stack frame.

#include "Toy.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

#define GET_REGINFO_TARGET_DESC
#include "ToyGenRegisterInfo.inc"
#define GET_INSTRINFO_CTOR_DTOR
#include "ToyGenInstrInfo.inc"

using Position = MachineBasicBlock::iterator;

static MachineInstrBuilder build(MachineBasicBlock &Block, Position At, unsigned Opcode) {
  return BuildMI(Block, At, DebugLoc(), Block.getParent()->getSubtarget().getInstrInfo()->get(Opcode));
}

// A base and a 12-bit offset that add up to `Base + Offset`.
static std::pair<Register, int64_t> withinReach(MachineBasicBlock &Block, Position At, Register Base, int64_t Offset) {
  if (isInt<12>(Offset))
    return {Base, Offset};
  build(Block, At, Toy::LUI).addDef(Toy::Scratch).addImm(((Offset + 0x800) >> 12) & 0xfffff);
  build(Block, At, Toy::ADD).addDef(Toy::Scratch).addReg(Toy::Scratch).addReg(Base);
  return {Toy::Scratch, SignExtend64<12>(Offset)};
}

static void add(MachineBasicBlock &Block, Position At, Register To, Register From, int64_t Amount) {
  if (To == From && Amount == 0)
    return;
  auto [Base, Offset] = withinReach(Block, At, From, Amount);
  build(Block, At, Toy::ADDI).addDef(To).addReg(Base).addImm(Offset);
}

ToyInstrInfo::ToyInstrInfo() : ToyGenInstrInfo(Toy::ADJCALLSTACKDOWN, Toy::ADJCALLSTACKUP) {}

void ToyInstrInfo::copyPhysReg(MachineBasicBlock &Block, Position At, const DebugLoc &, Register To, Register From,
                               bool Kills, bool, bool) const {
  bool IsFloat = Toy::FPRRegClass.contains(To);
  auto Copy = build(Block, At, IsFloat ? Toy::FMV_S : Toy::ADDI).addDef(To).addReg(From, getKillRegState(Kills));
  if (!IsFloat)
    Copy.addImm(0);
}

void ToyInstrInfo::storeRegToStackSlot(MachineBasicBlock &Block, Position At, Register Reg, bool Kills, int Slot,
                                       const TargetRegisterClass *Class, const TargetRegisterInfo *, Register,
                                       MachineInstr::MIFlag) const {
  unsigned Opcode = Class == &Toy::FPRRegClass ? Toy::FSW : Toy::SW;
  build(Block, At, Opcode).addReg(Reg, getKillRegState(Kills)).addFrameIndex(Slot).addImm(0);
}

void ToyInstrInfo::loadRegFromStackSlot(MachineBasicBlock &Block, Position At, Register Reg, int Slot,
                                        const TargetRegisterClass *Class, const TargetRegisterInfo *, Register,
                                        MachineInstr::MIFlag) const {
  build(Block, At, Class == &Toy::FPRRegClass ? Toy::FLW : Toy::LW).addDef(Reg).addFrameIndex(Slot).addImm(0);
}

const MCPhysReg *ToyRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const { return CSR_Toy_SaveList; }

const uint32_t *ToyRegisterInfo::getCallPreservedMask(const MachineFunction &, CallingConv::ID) const {
  return CSR_Toy_RegMask;
}

BitVector ToyRegisterInfo::getReservedRegs(const MachineFunction &MF) const {
  BitVector Reserved(getNumRegs());
  for (Register Reg : {Register(Toy::X0), Register(Toy::StackPointer), Register(Toy::Scratch), getFrameRegister(MF)})
    Reserved.set(Reg);
  return Reserved;
}

Register ToyRegisterInfo::getFrameRegister(const MachineFunction &MF) const {
  return MF.getSubtarget().getFrameLowering()->hasFP(MF) ? Toy::FramePointer : Toy::StackPointer;
}

// Every instruction that takes a stack slot has an offset as its next operand.
bool ToyRegisterInfo::eliminateFrameIndex(Position At, int, unsigned Operand, RegScavenger *) const {
  const MachineFrameInfo &Frame = At->getMF()->getFrameInfo();
  int Slot = At->getOperand(Operand).getIndex();
  // Registers are saved before the frame pointer is set, and restored after the stack pointer is.
  auto IsIt = [&](const CalleeSavedInfo &Saved) { return Saved.getFrameIdx() == Slot; };
  Register From = any_of(Frame.getCalleeSavedInfo(), IsIt) ? Register(Toy::StackPointer) : getFrameRegister(*At->getMF());
  int64_t Distance = Frame.getStackSize() + Frame.getObjectOffset(Slot) + At->getOperand(Operand + 1).getImm();
  auto [Base, Offset] = withinReach(*At->getParent(), At, From, Distance);
  At->getOperand(Operand).ChangeToRegister(Base, /*isDef=*/false);
  At->getOperand(Operand + 1).setImm(Offset);
  return false;
}

// The frame pointer keeps the stack pointer's first value, in a function that goes on to move it.
bool ToyFrameLowering::hasFPImpl(const MachineFunction &MF) const { return MF.getFrameInfo().hasVarSizedObjects(); }

void ToyFrameLowering::determineCalleeSaves(MachineFunction &MF, BitVector &Saved, RegScavenger *Scavenger) const {
  TargetFrameLowering::determineCalleeSaves(MF, Saved, Scavenger);
  if (hasFP(MF))
    Saved.set(Toy::FramePointer);
}

void ToyFrameLowering::emitPrologue(MachineFunction &MF, MachineBasicBlock &Block) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  if (hasFP(MF))
    add(Block, std::next(Block.begin(), Frame.getCalleeSavedInfo().size()), Toy::FramePointer, Toy::StackPointer, 0);
  add(Block, Block.begin(), Toy::StackPointer, Toy::StackPointer, -int64_t(Frame.getStackSize()));
}

void ToyFrameLowering::emitEpilogue(MachineFunction &MF, MachineBasicBlock &Block) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  Position Return = Block.getFirstTerminator();
  if (hasFP(MF))
    add(Block, std::prev(Return, Frame.getCalleeSavedInfo().size()), Toy::StackPointer, Toy::FramePointer, 0);
  add(Block, Return, Toy::StackPointer, Toy::StackPointer, Frame.getStackSize());
}

// A frame of fixed size has room for the arguments of all its calls. Any other makes room for each.
Position ToyFrameLowering::eliminateCallFramePseudoInstr(MachineFunction &MF, MachineBasicBlock &Block, Position At) const {
  int64_t Room = hasFP(MF) ? alignTo(At->getOperand(0).getImm(), getStackAlign()) : 0;
  add(Block, At, Toy::StackPointer, Toy::StackPointer, At->getOpcode() == Toy::ADJCALLSTACKDOWN ? -Room : Room);
  return Block.erase(At);
}
