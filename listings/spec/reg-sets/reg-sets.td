include "toy-base.td"

def Odd : RegisterClass<"Toy", [i32], 32,
                        (sub (trunc GPR, 8), (decimate GPR, 2), X7)>;
