include "llvm/Target/Target.td"

def X0 : Register<"x0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add X0)>;

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
