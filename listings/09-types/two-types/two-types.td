include "toy-base.td"

def Any32 : RegisterClass<"Toy", [i32, f32], 32, (add GPR)>;

def PUT : Inst<(outs), (ins Any32:$value, GPR:$address),
               [(store Any32:$value, GPR:$address)]>;
