include "llvm/Target/Target.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }

def F0 : Register<"f0">;
def FPR : RegisterClass<"Toy", [f32, i32], 32, (add F0)>;
