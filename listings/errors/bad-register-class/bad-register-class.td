include "toy-base.td"

def Upper : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 16, 32)>;
