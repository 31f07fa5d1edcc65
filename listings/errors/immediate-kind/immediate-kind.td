include "toy-base.td"

let TargetPrefix = "toy" in
def int_toy_spin : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                             [IntrNoMem, ImmArg<ArgIndex<1>>]>;

def SPIN : Inst<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$imm),
                [(set GPR:$rd, (int_toy_spin GPR:$rs1, imm:$imm))]>;
