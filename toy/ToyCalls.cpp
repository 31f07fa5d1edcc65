// Arguments, calls and returns, as copies to and from the places that ToyCalls.td gives them.

#include "Toy.h"
#include "llvm/CodeGen/CallingConvLower.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

#include "ToyGenCallingConv.inc"

SDValue ToyTargetLowering::LowerFormalArguments(SDValue Chain, CallingConv::ID Convention, bool IsVarArg,
                                                const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &DL,
                                                SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const {
  MachineFunction &MF = DAG.getMachineFunction();
  SmallVector<CCValAssign> Places;
  CCState State(Convention, IsVarArg, MF, Places, *DAG.getContext());
  State.AnalyzeFormalArguments(Ins, CC_Toy);
  auto SlotAt = [&](int64_t Offset) { return MF.getFrameInfo().CreateFixedObject(4, Offset, /*IsImmutable=*/true); };

  for (const CCValAssign &Place : Places) {
    MVT Type = Place.getLocVT();
    if (Place.isRegLoc()) {
      Values.push_back(DAG.getCopyFromReg(Chain, DL, MF.addLiveIn(Place.getLocReg(), getRegClassFor(Type)), Type));
    } else {
      int Slot = SlotAt(Place.getLocMemOffset());
      SDValue Address = DAG.getFrameIndex(Slot, MVT::i32);
      Values.push_back(DAG.getLoad(Type, DL, Chain, Address, MachinePointerInfo::getFixedStack(MF, Slot)));
    }
  }
  if (IsVarArg)
    MF.getInfo<ToyFunctionInfo>()->FirstUnnamed = SlotAt(State.getStackSize());
  return Chain;
}

// Makes the node of a call or a return. Each value is copied to its register, and the copies are glued to
// the node so that nothing comes between. `Operands` are those before the registers, but for the chain.
static SDValue withRegisters(unsigned Opcode, SDVTList Types, SDValue Chain, SmallVector<SDValue> Operands,
                             ArrayRef<CCValAssign> Places, ArrayRef<SDValue> Values, const SDLoc &DL,
                             SelectionDAG &DAG) {
  // ANCHOR: copies
  SDValue Glue;
  for (auto [Place, Value] : zip(Places, Values)) {
    if (!Place.isRegLoc())
      continue;
    Chain = DAG.getCopyToReg(Chain, DL, Place.getLocReg(), Value, Glue);
    Glue = Chain.getValue(1);
    Operands.push_back(DAG.getRegister(Place.getLocReg(), Place.getLocVT()));
  }
  Operands.insert(Operands.begin(), Chain);
  if (Glue)
    Operands.push_back(Glue);
  return DAG.getNode(Opcode, DL, Types, Operands);
  // ANCHOR_END: copies
}

SDValue ToyTargetLowering::LowerCall(CallLoweringInfo &Call, SmallVectorImpl<SDValue> &Results) const {
  SelectionDAG &DAG = Call.DAG;
  MachineFunction &MF = DAG.getMachineFunction();
  const SDLoc &DL = Call.DL;
  Call.IsTailCall = false;
  if (any_of(Call.Outs, [](const ISD::OutputArg &Out) { return Out.Flags.isByVal(); }))
    reportFatalUsageError("Toy passes no argument `byval`");

  SmallVector<CCValAssign> Places;
  CCState State(Call.CallConv, Call.IsVarArg, MF, Places, *DAG.getContext());
  State.AnalyzeCallOperands(Call.Outs, CC_Toy);
  SDValue Chain = DAG.getCALLSEQ_START(Call.Chain, State.getStackSize(), 0, DL);
  for (auto [Place, Value] : zip(Places, Call.OutVals)) {
    if (Place.isRegLoc())
      continue;
    SDValue Stack = DAG.getCopyFromReg(Chain, DL, Toy::StackPointer, MVT::i32);
    SDValue Address = DAG.getMemBasePlusOffset(Stack, TypeSize::getFixed(Place.getLocMemOffset()), DL);
    Chain = DAG.getStore(Chain, DL, Value, Address, MachinePointerInfo::getStack(MF, Place.getLocMemOffset()));
  }

  // ANCHOR: call
  SDValue Callee = Call.Callee;
  if (auto *Global = dyn_cast<GlobalAddressSDNode>(Callee))
    Callee = DAG.getTargetGlobalAddress(Global->getGlobal(), DL, MVT::i32, Global->getOffset());
  else if (auto *Symbol = dyn_cast<ExternalSymbolSDNode>(Callee))
    Callee = DAG.getTargetExternalSymbol(Symbol->getSymbol(), MVT::i32);
  const TargetRegisterInfo *Registers = MF.getSubtarget().getRegisterInfo();
  SDValue Kept =
      DAG.getRegisterMask(Registers->getCallPreservedMask(MF, Call.CallConv));
  SDVTList Types = DAG.getVTList(MVT::Other, MVT::Glue);
  Chain = withRegisters(RISCVISD::CALL, Types, Chain, {Callee, Kept},
                        Places, Call.OutVals, DL, DAG);
  Chain = DAG.getCALLSEQ_END(Chain, State.getStackSize(), 0, Chain.getValue(1), DL);
  // ANCHOR_END: call

  SmallVector<CCValAssign> ResultPlaces;
  CCState(Call.CallConv, Call.IsVarArg, MF, ResultPlaces, *DAG.getContext()).AnalyzeCallResult(Call.Ins, RetCC_Toy);
  SDValue Glue = Chain.getValue(1);
  for (const CCValAssign &Place : ResultPlaces) {
    Results.push_back(DAG.getCopyFromReg(Chain, DL, Place.getLocReg(), Place.getLocVT(), Glue));
    Chain = Results.back().getValue(1);
    Glue = Results.back().getValue(2);
  }
  return Chain;
}

bool ToyTargetLowering::CanLowerReturn(CallingConv::ID Convention, MachineFunction &MF, bool IsVarArg,
                                       const SmallVectorImpl<ISD::OutputArg> &Outs, LLVMContext &Context,
                                       const Type *) const {
  SmallVector<CCValAssign> Places;
  return CCState(Convention, IsVarArg, MF, Places, Context).CheckReturn(Outs, RetCC_Toy);
}

SDValue ToyTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID Convention, bool IsVarArg,
                                       const SmallVectorImpl<ISD::OutputArg> &Outs,
                                       const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                                       SelectionDAG &DAG) const {
  SmallVector<CCValAssign> Places;
  CCState(Convention, IsVarArg, DAG.getMachineFunction(), Places, *DAG.getContext()).AnalyzeReturn(Outs, RetCC_Toy);
  return withRegisters(RISCVISD::RET_GLUE, DAG.getVTList(MVT::Other), Chain, {}, Places, Values, DL, DAG);
}
