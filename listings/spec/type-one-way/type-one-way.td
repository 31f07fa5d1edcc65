include "toy-base.td"

def Many : RegisterClass<"Toy", [i32, f32], 128, (add GPR)>;

def PUT : Inst<(outs), (ins GPR:$value, GPR:$address)>;
def : Pat<(store Many:$value, GPR:$address), (PUT $value, $address)>;
