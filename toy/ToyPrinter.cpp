// Prints assembly for LLVM's RISC-V assembler.
//
// The book's instructions have no `AsmString`, so each is printed as its name, in lower case and with
// dots for underscores, and then its operands. What RISC-V lacks is a macro in runtime/macros.s.

#include "Toy.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

#define GET_REGINFO_MC_DESC
#include "ToyGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "ToyGenInstrInfo.inc"

namespace {
struct ToyAsmInfo : MCAsmInfoELF {
  ToyAsmInfo(const Triple &, const MCTargetOptions &) { AlignmentIsInBytes = false; }
  void printSpecifierExpr(raw_ostream &OS, const MCSpecifierExpr &Part) const override {
    OS << (Part.getSpecifier() == Toy::High ? "%hi(" : "%lo(");
    printExpr(OS, *Part.getSubExpr());
    OS << ')';
  }
};

struct ToyInstPrinter : MCInstPrinter {
  using MCInstPrinter::MCInstPrinter;
  std::pair<const char *, uint64_t> getMnemonic(const MCInst &) const override { return {nullptr, 0}; }

  void printOperand(const MCOperand &Operand, raw_ostream &OS) {
    if (Operand.isReg())
      OS << StringRef(MRI.getName(Operand.getReg())).lower();
    else if (Operand.isImm())
      OS << Operand.getImm();
    else
      MAI.printExpr(OS, *Operand.getExpr());
  }

  void printInst(const MCInst *MI, uint64_t, StringRef, const MCSubtargetInfo &, raw_ostream &OS) override {
    const MCInst &Inst = *MI;
    std::string Name = MII.getName(Inst.getOpcode()).lower();
    llvm::replace(Name, '_', '.');
    OS << '\t' << Name;
    // A load or a store has a register and a `mem`, which is written `offset(base)`.
    const MCInstrDesc &Desc = MII.get(Inst.getOpcode());
    bool HasMem = Inst.size() == 3 && Desc.mayLoad() != Desc.mayStore() && Inst.getOperand(2).isImm();
    for (unsigned At = 0; At < Inst.size() - HasMem; ++At) {
      OS << (At == 0 ? "\t" : ", ");
      printOperand(Inst.getOperand(HasMem && At == 1 ? 2 : At), OS);
    }
    if (HasMem) {
      printOperand(Inst.getOperand(1), OS << '(');
      OS << ')';
    }
  }
};

struct ToyAsmPrinter : AsmPrinter {
  ToyAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer) : AsmPrinter(TM, std::move(Streamer)) {}

  MCSymbol *symbolOf(const MachineOperand &Operand) {
    if (Operand.isMBB())
      return Operand.getMBB()->getSymbol();
    if (Operand.isCPI())
      return GetCPISymbol(Operand.getIndex());
    if (Operand.isJTI())
      return GetJTISymbol(Operand.getIndex());
    if (Operand.isBlockAddress())
      return GetBlockAddressSymbol(Operand.getBlockAddress());
    return Operand.isGlobal() ? getSymbol(Operand.getGlobal()) : GetExternalSymbolSymbol(Operand.getSymbolName());
  }

  MCOperand lower(const MachineOperand &Operand) {
    if (Operand.isReg())
      return MCOperand::createReg(Operand.getReg());
    if (Operand.isImm())
      return MCOperand::createImm(Operand.getImm());
    const MCExpr *Address = MCSymbolRefExpr::create(symbolOf(Operand), OutContext);
    if (Operand.isGlobal() && Operand.getOffset())
      Address = MCBinaryExpr::createAdd(Address, MCConstantExpr::create(Operand.getOffset(), OutContext), OutContext);
    if (Operand.getTargetFlags() != Toy::Whole)
      Address = MCSpecifierExpr::create(Address, Operand.getTargetFlags(), OutContext);
    return MCOperand::createExpr(Address);
  }

  void emitInstruction(const MachineInstr *MI) override {
    MCInst Inst;
    Inst.setOpcode(MI->getOpcode());
    for (const MachineOperand &Operand : MI->explicit_operands())
      Inst.addOperand(lower(Operand));
    EmitToStreamer(*OutStreamer, Inst);
  }
};
} // namespace

void llvm::registerToyPrinter(Target &Toy) {
  RegisterMCAsmInfo<ToyAsmInfo> Syntax(Toy);
  RegisterAsmPrinter<ToyAsmPrinter> Printer(Toy);
  TargetRegistry::RegisterMCInstrInfo(Toy, [] {
    auto *Info = new MCInstrInfo();
    InitToyMCInstrInfo(Info);
    return Info;
  });
  TargetRegistry::RegisterMCRegInfo(Toy, [](const Triple &) {
    auto *Info = new MCRegisterInfo();
    InitToyMCRegisterInfo(Info, Toy::X1);
    return Info;
  });
  TargetRegistry::RegisterMCInstPrinter(
      Toy, [](const Triple &, unsigned, const MCAsmInfo &MAI, const MCInstrInfo &MII, const MCRegisterInfo &MRI) {
        return static_cast<MCInstPrinter *>(new ToyInstPrinter(MAI, MII, MRI));
      });
}
