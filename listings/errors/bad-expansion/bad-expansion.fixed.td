include "toy-base.td"

def Upper : RegisterClass<"Toy", [i32], 32, (sequence "X%u", 16, 31)>;
def JLINK : Inst<(outs GPR:$link), (ins GPR:$to)>;

let isPseudo = true in
def JUMP : Inst<(outs), (ins Upper:$to)>,
           PseudoInstExpansion<(JLINK X0, GPR:$to)>;
