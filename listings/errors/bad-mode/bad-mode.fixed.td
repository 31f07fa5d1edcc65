include "toy-base.td"

def Wide : HwMode<"+64bit", [Predicate<"Subtarget->is64Bit()">]>;
def WordVT : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Word : RegisterClass<"Toy", [WordVT], 32, (add X1, X2)> { let Size = 32; }
