include "toy12.td"

def slot : ComplexPattern<i32, 2, "selectSlot", [add, or]>;

def : Pat<(slot GPR:$base, simm12:$offset), (ADDI GPR:$base, simm12:$offset)>;
