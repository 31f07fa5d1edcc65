// Toy at the end of chapter 14: an instruction with two results, and one behind an intrinsic.
include "toy13.td"

// ANCHOR: two-results
def MULLH : Inst<(outs GPR:$lo, GPR:$hi), (ins GPR:$rs1, GPR:$rs2),
                 [(set GPR:$lo, GPR:$hi, (smullohi GPR:$rs1, GPR:$rs2))]>;
// ANCHOR_END: two-results

// ANCHOR: intrinsic
let TargetPrefix = "toy" in
def int_toy_crc : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;

def CRC : ALU<int_toy_crc>;
// ANCHOR_END: intrinsic
