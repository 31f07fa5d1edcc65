include "toy12.td"

def frame_addr : ComplexPattern<i32, 2, "selectFrameAddr", [add, or]>;

def : Pat<(frame_addr GPR:$base, simm12:$offset), (ADDI GPR:$base, simm12:$offset)>;
