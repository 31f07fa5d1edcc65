let TargetPrefix = "riscv" in
def int_riscv_diff_u
    : DefaultAttrsIntrinsic<[llvm_anyint_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                            [IntrNoMem, IntrSpeculatable]>;
