// The machine, its subtarget and its passes, and how a stock `llc` comes to know of them.

#include "Toy.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

#define DEBUG_TYPE "toy-subtarget"
#define GET_SUBTARGETINFO_MC_DESC
#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "ToyGenSubtargetInfo.inc"

// The lowering asks about features as it is made, so they are read before that.
const ToySubtarget &ToySubtarget::withFeatures(StringRef CPU, StringRef FS) {
  ParseSubtargetFeatures(CPU, CPU, FS);
  return *this;
}

ToySubtarget::ToySubtarget(const Triple &TT, StringRef CPU, StringRef FS, const TargetMachine &TM)
    : ToyGenSubtargetInfo(TT, CPU, CPU, FS), Lowering(TM, withFeatures(CPU, FS)) {}

// The layout is that of riscv32, for which clang makes Toy's IR.
ToyTargetMachine::ToyTargetMachine(const Target &T, const Triple &TT, StringRef CPU, StringRef FS,
                                   const TargetOptions &Options, std::optional<Reloc::Model>,
                                   std::optional<CodeModel::Model>, CodeGenOptLevel Level, bool JIT)
    : CodeGenTargetMachineImpl(T, "e-m:e-p:32:32-i64:64-n32-S128", TT, CPU.empty() ? "generic" : CPU, FS, Options,
                               Reloc::Static, CodeModel::Small, Level),
      Sections(std::make_unique<TargetLoweringObjectFileELF>()), Subtarget(TT, TargetCPU, FS, *this) {
  initAsmInfo();
}

MachineFunctionInfo *ToyTargetMachine::createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                                                                 const TargetSubtargetInfo *STI) const {
  return MachineFunctionInfo::create<ToyFunctionInfo>(Allocator, F, STI);
}

namespace {
struct ToyPassConfig : TargetPassConfig {
  ToyPassConfig(ToyTargetMachine &TM, PassManagerBase &PM) : TargetPassConfig(TM, PM) {}
  void addIRPasses() override {
    addPass(createAtomicExpandLegacyPass());
    TargetPassConfig::addIRPasses();
  }
  bool addInstSelector() override {
    addPass(createToySelector(getTM<ToyTargetMachine>()));
    return false;
  }
};

// `llc -load` runs this. No triple names Toy, so `-march=toy` must.
struct Registration {
  Target Toy{};
  Registration() {
    RegisterTarget<Triple::UnknownArch> Name(Toy, "toy", "The machine of The ISel Pattern Book", "Toy");
    RegisterTargetMachine<ToyTargetMachine> Machine(Toy);
    TargetRegistry::RegisterMCSubtargetInfo(
        Toy, [](const Triple &TT, StringRef CPU, StringRef FS) { return createToyMCSubtargetInfoImpl(TT, CPU, CPU, FS); });
    registerToySelector();
    registerToyPrinter(Toy);
  }
} Registered;
} // namespace

TargetPassConfig *ToyTargetMachine::createPassConfig(PassManagerBase &PM) { return new ToyPassConfig(*this, PM); }
