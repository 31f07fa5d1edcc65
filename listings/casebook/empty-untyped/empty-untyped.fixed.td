include "llvm/Target/Target.td"

def NewInstrInfo : InstrInfo;
def New : Target { let InstructionSet = NewInstrInfo; }

def R0 : Register<"r0"> { let Namespace = "New"; }
// ANCHOR: fix
def GPR : RegisterClass<"New", [i16], 16, (add R0)>;
// ANCHOR_END: fix
