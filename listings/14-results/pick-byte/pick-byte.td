include "toy14.td"

let TargetPrefix = "toy" in
def int_toy_byte : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                             [IntrNoMem, ImmArg<ArgIndex<1>>]>;

// Byte n of rs, where n is from 0 to 3.
def BYTE : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$n)>;

// Your leaf and pattern go here.
