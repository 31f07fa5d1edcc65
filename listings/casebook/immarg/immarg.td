include "mini.td"

let TargetPrefix = "mini" in
def int_mini_spin : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                              [IntrNoMem, ImmArg<ArgIndex<1>>]>;

def SPIN : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$n),
                [(set GPR:$d, (int_mini_spin GPR:$a, imm:$n))]>;
