include "llvm/Target/Target.td"

def X0 : Register<"x0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add X0)>;
