include "toy-base.td"

def NOP : Instruction {
  let Namespace = "Toy";
  let InOperandList = (ins);
}
