include "mini.td"

let TargetPrefix = "mini" in
def int_mini_spin : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                              [IntrNoMem, ImmArg<ArgIndex<1>>]>;

// ANCHOR: fix
def tuimm5 : Operand<i32>, TImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;

def SPIN : Inst<(outs GPR:$d), (ins GPR:$a, tuimm5:$n),
                [(set GPR:$d, (int_mini_spin GPR:$a, tuimm5:$n))]>;
// ANCHOR_END: fix
