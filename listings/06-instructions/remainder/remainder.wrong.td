include "toy06.td"

def DIVU : ALU<udiv>;
def REMU : ALU<urem>;
