// The classes of Toy's backend. It is small enough for one header.

#ifndef TOY_H
#define TOY_H

#include "llvm/CodeGen/CodeGenTargetMachineImpl.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_REGINFO_ENUM
#define GET_REGINFO_HEADER
#include "ToyGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_HEADER
#include "ToyGenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#define GET_SUBTARGETINFO_HEADER
#include "ToyGenSubtargetInfo.inc"

namespace llvm {

// Toy's own nodes take RISC-V's names, so that its patterns also fit the book's recordings.
namespace RISCVISD {
enum NodeType : unsigned { FIRST_NUMBER = ISD::BUILTIN_OP_END, RET_GLUE, CALL, TAIL, BR_CC, SELECT_CC, HI, ADD_LO };
} // namespace RISCVISD

namespace Toy {
// Which part of an address an operand stands for.
enum AddressPart : unsigned { Whole, High, Low };

constexpr MCRegister StackPointer = X2, FramePointer = X8;
// Never allocated. A far stack slot and the assembler's macros use it.
constexpr MCRegister Scratch = X31;
} // namespace Toy

class ToySubtarget;

class ToyRegisterInfo : public ToyGenRegisterInfo {
public:
  ToyRegisterInfo() : ToyGenRegisterInfo(Toy::X1) {}
  const MCPhysReg *getCalleeSavedRegs(const MachineFunction *) const override;
  const uint32_t *getCallPreservedMask(const MachineFunction &, CallingConv::ID) const override;
  BitVector getReservedRegs(const MachineFunction &) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator, int, unsigned Operand, RegScavenger *) const override;
  Register getFrameRegister(const MachineFunction &) const override;
};

class ToyInstrInfo : public ToyGenInstrInfo {
public:
  ToyInstrInfo();
  void copyPhysReg(MachineBasicBlock &, MachineBasicBlock::iterator, const DebugLoc &, Register To, Register From,
                   bool Kills, bool, bool) const override;
  void storeRegToStackSlot(MachineBasicBlock &, MachineBasicBlock::iterator, Register, bool Kills, int Slot,
                           const TargetRegisterClass *, const TargetRegisterInfo *, Register,
                           MachineInstr::MIFlag) const override;
  void loadRegFromStackSlot(MachineBasicBlock &, MachineBasicBlock::iterator, Register, int Slot,
                            const TargetRegisterClass *, const TargetRegisterInfo *, Register,
                            MachineInstr::MIFlag) const override;
};

class ToyFrameLowering : public TargetFrameLowering {
public:
  ToyFrameLowering() : TargetFrameLowering(StackGrowsDown, Align(16), 0, Align(16), /*StackReal=*/false) {}
  void emitPrologue(MachineFunction &, MachineBasicBlock &) const override;
  void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override;
  void determineCalleeSaves(MachineFunction &, BitVector &, RegScavenger *) const override;
  MachineBasicBlock::iterator eliminateCallFramePseudoInstr(MachineFunction &, MachineBasicBlock &,
                                                            MachineBasicBlock::iterator) const override;

protected:
  bool hasFPImpl(const MachineFunction &) const override;
};

class ToyTargetLowering : public TargetLowering {
public:
  ToyTargetLowering(const TargetMachine &, const ToySubtarget &);
  const char *getTargetNodeName(unsigned Opcode) const override;
  EVT getSetCCResultType(const DataLayout &, LLVMContext &, EVT) const override { return MVT::i32; }
  bool isFPImmLegal(const APFloat &, EVT Type, bool) const override { return Type == MVT::f32; }
  bool shouldInsertFencesForAtomic(const Instruction *) const override { return true; }
  AtomicExpansionKind shouldExpandAtomicRMWInIR(AtomicRMWInst *) const override;
  SDValue LowerOperation(SDValue, SelectionDAG &) const override;
  MachineBasicBlock *EmitInstrWithCustomInserter(MachineInstr &, MachineBasicBlock *) const override;

  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID, bool IsVarArg, const SmallVectorImpl<ISD::InputArg> &,
                               const SDLoc &, SelectionDAG &, SmallVectorImpl<SDValue> &) const override;
  SDValue LowerCall(CallLoweringInfo &, SmallVectorImpl<SDValue> &) const override;
  bool CanLowerReturn(CallingConv::ID, MachineFunction &, bool IsVarArg, const SmallVectorImpl<ISD::OutputArg> &,
                      LLVMContext &, const Type *) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID, bool IsVarArg, const SmallVectorImpl<ISD::OutputArg> &,
                      const SmallVectorImpl<SDValue> &, const SDLoc &, SelectionDAG &) const override;
};

struct ToyFunctionInfo : MachineFunctionInfo {
  ToyFunctionInfo(const Function &, const TargetSubtargetInfo *) {}
  // The stack slot of the first argument that `...` stands for.
  int FirstUnnamed = 0;
};

class ToySubtarget : public ToyGenSubtargetInfo {
#define GET_SUBTARGETINFO_MACRO(MEMBER, DEFAULT, GETTER) bool MEMBER = DEFAULT;
#include "ToyGenSubtargetInfo.inc"
  ToyRegisterInfo Registers;
  ToyInstrInfo Instructions;
  ToyFrameLowering Frames;
  ToyTargetLowering Lowering;
  SelectionDAGTargetInfo Nodes;

  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);
  const ToySubtarget &withFeatures(StringRef CPU, StringRef FS);

public:
  ToySubtarget(const Triple &, StringRef CPU, StringRef FS, const TargetMachine &);
#define GET_SUBTARGETINFO_MACRO(MEMBER, DEFAULT, GETTER) bool GETTER() const { return MEMBER; }
#include "ToyGenSubtargetInfo.inc"
  const ToyRegisterInfo *getRegisterInfo() const override { return &Registers; }
  const ToyInstrInfo *getInstrInfo() const override { return &Instructions; }
  const ToyFrameLowering *getFrameLowering() const override { return &Frames; }
  const ToyTargetLowering *getTargetLowering() const override { return &Lowering; }
  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override { return &Nodes; }
};

class ToyTargetMachine : public CodeGenTargetMachineImpl {
  std::unique_ptr<TargetLoweringObjectFile> Sections;
  ToySubtarget Subtarget;

public:
  ToyTargetMachine(const Target &, const Triple &, StringRef CPU, StringRef FS, const TargetOptions &,
                   std::optional<Reloc::Model>, std::optional<CodeModel::Model>, CodeGenOptLevel, bool JIT);
  const ToySubtarget *getSubtargetImpl(const Function &) const override { return &Subtarget; }
  TargetLoweringObjectFile *getObjFileLowering() const override { return Sections.get(); }
  TargetPassConfig *createPassConfig(PassManagerBase &) override;
  MachineFunctionInfo *createMachineFunctionInfo(BumpPtrAllocator &, const Function &,
                                                 const TargetSubtargetInfo *) const override;
};

FunctionPass *createToySelector(ToyTargetMachine &);
void registerToySelector();
void registerToyPrinter(Target &);

} // namespace llvm

#endif
