include "toy-base.td"

def WordVT : ValueTypeByHwMode<[DefaultMode, DefaultMode], [i32, i64]>;
def Word : RegisterClass<"Toy", [WordVT], 32, (add X1, X2)> { let Size = 32; }
