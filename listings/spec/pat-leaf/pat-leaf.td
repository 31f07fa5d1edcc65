include "toy-base.td"

def Many : RegisterClass<"Toy", [i32, f32], 128, (add GPR)>;

def : Pat<(f32 (bitconvert (i32 Many:$a))), (f32 Many:$a)>;
