include "toy-base.td"

let TargetPrefix = "toy" in
def int_spin : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
