include "llvm/Target/Target.td"

def Info : InstrInfo { let guessInstructionProperties = false; }
def Toy : Target { let InstructionSet = Info; }
def X0 : Register<"x0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add X0)>;

def NOP : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins);
}
