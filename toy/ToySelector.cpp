// The selector: the table that TableGen makes of the patterns, and the one node that comes before it.

#include "Toy.h"
#include "llvm/CodeGen/SelectionDAGISel.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;

#define DEBUG_TYPE "toy-isel"

namespace {
class ToyDAGToDAGISel : public SelectionDAGISel {
  const ToySubtarget *Subtarget = nullptr;

public:
  explicit ToyDAGToDAGISel(ToyTargetMachine &TM) : SelectionDAGISel(TM, TM.getOptLevel()) {}
  bool runOnMachineFunction(MachineFunction &MF) override {
    Subtarget = &MF.getSubtarget<ToySubtarget>();
    return SelectionDAGISel::runOnMachineFunction(MF);
  }
  void Select(SDNode *N) override;
  bool selectAddr(SDValue Addr, SDValue &Base, SDValue &Offset);

#include "ToyGenDAGISel.inc"
};

struct ToySelector : SelectionDAGISelLegacy {
  static char ID;
  explicit ToySelector(ToyTargetMachine &TM) : SelectionDAGISelLegacy(ID, std::make_unique<ToyDAGToDAGISel>(TM)) {}
};
char ToySelector::ID;
} // namespace

// Chapter 12's listing.
#include "ToyISelDAGToDAG.cpp"

// ANCHOR: select
void ToyDAGToDAGISel::Select(SDNode *N) {
  if (N->isMachineOpcode()) {
    N->setNodeId(-1);
    return;
  }
  // A pattern can give an instruction the operand X0, but cannot turn a node into a register.
  if (N->getOpcode() == ISD::Constant && cast<ConstantSDNode>(N)->isZero()) {
    ReplaceNode(N, CurDAG->getCopyFromReg(CurDAG->getEntryNode(), SDLoc(N), Toy::X0, MVT::i32).getNode());
    return;
  }
  SelectCode(N);
}
// ANCHOR_END: select

// A pass that is registered has a name, for `-stop-after=toy-isel`.
void llvm::registerToySelector() {
  static PassInfo Info("Toy instruction selection", DEBUG_TYPE, &ToySelector::ID, nullptr, false, false);
  PassRegistry::getPassRegistry()->registerPass(Info);
}

FunctionPass *llvm::createToySelector(ToyTargetMachine &TM) { return new ToySelector(TM); }
