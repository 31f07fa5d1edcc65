include "toy01.td"

def GPRBank : RegisterBank<"GPRB", [GPR]>;
