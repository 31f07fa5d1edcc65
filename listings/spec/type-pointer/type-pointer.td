include "toy-base.td"

def Many : RegisterClass<"Toy", [i32, i64], 64, (add GPR)>;

def PUT : Inst<(outs), (ins GPR:$value, Many:$address),
               [(store GPR:$value, Many:$address)]>;
