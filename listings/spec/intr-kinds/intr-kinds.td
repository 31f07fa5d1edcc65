include "toy01.td"

let TargetPrefix = "toy" in {
  def int_toy_mix  : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                               [IntrNoMem, Commutative]>;
  def int_toy_peek : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrReadMem]>;
  def int_toy_poke : Intrinsic<[], [llvm_i32_ty]>;
}

def T_MIX  : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
                  [(set GPR:$rd, (int_toy_mix (not GPR:$a), GPR:$b))]>;
def T_PEEK : Inst<(outs GPR:$rd), (ins GPR:$a), [(set GPR:$rd, (int_toy_peek GPR:$a))]>;
def T_POKE : Inst<(outs), (ins GPR:$a), [(int_toy_poke GPR:$a)]>;
