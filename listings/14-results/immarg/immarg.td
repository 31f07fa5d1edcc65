include "toy14.td"

let TargetPrefix = "toy" in
def int_toy_byte : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                             [IntrNoMem, ImmArg<ArgIndex<1>>]>;

def BYTE : Inst<(outs GPR:$rd), (ins GPR:$rs, i32imm:$n),
                [(set GPR:$rd, (int_toy_byte GPR:$rs, imm:$n))]>;
