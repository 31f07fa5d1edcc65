include "toy-base.td"

def Other : Target { let InstructionSet = ToyInstrInfo; }
