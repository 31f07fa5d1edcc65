include "registers.td"

def Toy;
