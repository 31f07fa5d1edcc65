include "llvm/Target/Target.td"

def NewInstrInfo : InstrInfo;
def New : Target { let InstructionSet = NewInstrInfo; }

def R0 : Register<"r0"> { let Namespace = "New"; }
def GPR : RegisterClass<"New", [untyped], 16, (add R0)> { let Size = 16; }
