include "toy13.td"

// ANCHOR: register
let Namespace = "Toy" in
def FLAGS : Register<"flags">;

let isAllocatable = false, CopyCost = -1 in
def Status : RegisterClass<"Toy", [i32], 32, (add FLAGS)>;

def toy_cmp  : SDNode<"ToyISD::CMP", SDTIntBinOp>;     // gives the flags
def toy_less : SDNode<"ToyISD::LESS", SDTIntUnaryOp>;  // takes them, and gives 0 or 1
// ANCHOR_END: register

// ANCHOR: instructions
let Defs = [FLAGS] in
def CMP : Inst<(outs), (ins GPR:$rs1, GPR:$rs2),
               [(set FLAGS, (toy_cmp GPR:$rs1, GPR:$rs2))]>;

let Uses = [FLAGS] in
def SETL : Inst<(outs GPR:$rd), (ins), [(set GPR:$rd, (toy_less FLAGS))]>;
// ANCHOR_END: instructions
